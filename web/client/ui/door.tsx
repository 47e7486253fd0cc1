import type { Address } from "../address";
import { gameNamed, rooms } from "../directory";
import { asPlayer, phase } from "../login";
import { go } from "../navigation";
import { NameForm } from "./name-form";
import { Solo } from "./solo";
import { Waiting } from "./waiting";

/** What a room's link shows until the player is inside. */
export function Door({ address }: { address: Address }) {
  if (phase.value === "known") {
    return (
      <main class="solo-page">
        <Waiting>Entering the room</Waiting>
        <ToLobby />
      </main>
    );
  }
  const room = rooms.value?.find(({ id }) => id === address.room);
  const enter = () => asPlayer(() => go(address));
  return (
    <Solo title={room ? `Join ${room.name}` : "You are invited"}>
      <p>{(room && gameNamed(room.game)?.blurb) ?? "Pick a name and come in."}</p>
      <NameForm action={address.spectate ? "Watch" : "Play"} onSubmit={enter} />
      <ToLobby />
    </Solo>
  );
}

function ToLobby() {
  return (
    <button type="button" class="quiet" onClick={() => go(null)}>
      See all rooms
    </button>
  );
}
