import type { Address } from "../address";
import type { PublicDeed } from "../api";
import { gameNamed, rooms, titleOf } from "../directory";
import { asPlayer, phase } from "../login";
import { go } from "../navigation";
import { ignoreTeamLink } from "../situation";
import { NameForm } from "./name-form";
import { Solo } from "./solo";
import { useFetched } from "./use-fetched";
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
  return <NewcomersDoor address={address} />;
}

function NewcomersDoor({ address }: { address: Address }) {
  const room = rooms.value?.find(({ id }) => id === address.room);
  const fetched = useFetched<PublicDeed | null>(`rooms/${address.room}/deed`);
  const deed = typeof fetched === "string" ? null : fetched;
  // A private room is not listed, but its link has a key. Nor is a built one while it is empty.
  if (rooms.value && !room && !address.key && fetched === null) {
    return (
      <Solo title="That room is not open">
        <p>It has closed, or the link is not whole.</p>
        <ToLobby emphasis="primary" />
      </Solo>
    );
  }
  const known = room ?? deed;
  const spectate = address.spectate || Boolean(room?.reserved);
  const enter = () => asPlayer(() => go({ ...address, spectate }));
  return (
    <Solo title={known ? `Join ${known.name}` : "You are invited"}>
      <p>
        {deed ? (
          <>
            A {titleOf(deed.game)} room built by <bdi>{deed.owner}</bdi>.
          </>
        ) : (
          ((room && gameNamed(room.game)?.blurb) ?? "Pick a name and come in.")
        )}
      </p>
      <NameForm action={spectate ? "Watch" : "Play"} onSubmit={enter} />
      <ToLobby />
    </Solo>
  );
}

/** What a team's link shows a newcomer. Whoever is welcomed on this page joins the team. */
export function TeamDoor() {
  return (
    <Solo title="A friend wants you on their team">
      <p>Pick a name, and you are in.</p>
      <NameForm action="Join" onSubmit={() => asPlayer(() => {})} />
      <button type="button" class="quiet" onClick={ignoreTeamLink}>
        Not now
      </button>
    </Solo>
  );
}

function ToLobby({ emphasis = "quiet" }: { emphasis?: "quiet" | "primary" }) {
  return (
    <button type="button" class={emphasis} onClick={() => go(null)}>
      See all rooms
    </button>
  );
}
