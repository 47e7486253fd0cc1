import type { ComponentChildren } from "preact";
import type { Address } from "../address";
import type { PublicDeed, PublicTeam } from "../api";
import { whyUnplayable } from "../device";
import { gameNamed, rooms, titleOf } from "../directory";
import { asPlayer, phase } from "../login";
import { go } from "../navigation";
import { isolated } from "../situation";
import { ignoreTeamLink, isFull, linkedTeam } from "../team-link";
import { showLogin } from "./login-dialog";
import { NameForm } from "./name-form";
import { NameList } from "./name-list";
import { OtherGuests } from "./other-guests";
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
  const key = encodeURIComponent(address.key);
  const fetched = useFetched<PublicDeed | null>(`rooms/${address.room}/deed?key=${key}`);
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
  if (deed?.entry === "friends") return <FriendsDoor deed={deed} />;
  const known = room ?? deed;
  const spectate = address.spectate || Boolean(room?.reserved);
  const enter = () => asPlayer(() => go({ ...address, spectate }));
  return (
    <Solo title={known ? `Join ${known.name}` : address.key ? "A private room" : "Join a room"}>
      <p>
        {deed ? (
          <>
            A {titleOf(deed.game)} room built by <bdi>{deed.owner}</bdi>.
          </>
        ) : (
          ((room && gameNamed(room.game)?.blurb) ??
          "Pick a name. If the link is still good, you go straight in.")
        )}
      </p>
      <NameForm action={spectate ? "Watch" : "Play"} onSubmit={enter} />
      <ToLobby />
    </Solo>
  );
}

/** A new name cannot be on the owner's list, so this door asks for none. */
function FriendsDoor({ deed }: { deed: PublicDeed }) {
  return (
    <Solo title={`${isolated(deed.name)} is for friends only`}>
      <p>
        If <bdi>{deed.owner}</bdi> has added you, log in. If not, pick a name in the lobby, and ask
        to be added.
      </p>
      <button type="button" class="primary" onClick={showLogin}>
        Log in
      </button>
      <OtherGuests />
      <ToLobby />
    </Solo>
  );
}

/** What a team's link shows a newcomer. Whoever is welcomed on this page joins the team. */
export function TeamDoor() {
  const team = useFetched<PublicTeam | null>(`team?key=${linkedTeam.value}`);
  if (team === "loading") {
    return (
      <main class="solo-page">
        <Waiting>Finding the team</Waiting>
      </main>
    );
  }
  if (team === null) {
    return (
      <ShutDoor title="That team is gone">It has split up, or the link is not whole.</ShutDoor>
    );
  }
  if (team === "failed") return <OpenDoor title="You are invited to a team" />;
  const [captain, game] = [isolated(team.members[0] ?? ""), titleOf(team.game)];
  const names = <NameList names={team.members} />;
  const played = gameNamed(team.game);
  const unplayable = played && whyUnplayable(played);
  if (unplayable)
    return <ShutDoor title={`${captain} invites you to play ${game}`}>{unplayable}</ShutDoor>;
  if (isFull(team)) {
    return (
      <ShutDoor title={`${captain}’s team is full`}>
        {names} have all its places in {game}.
      </ShutDoor>
    );
  }
  return (
    <OpenDoor title={`${captain} invites you to play ${game}`}>In the team: {names}.</OpenDoor>
  );
}

interface TeamDoorProps {
  title: string;
  children?: ComponentChildren;
}

function ShutDoor({ title, children }: TeamDoorProps) {
  return (
    <Solo title={title}>
      <p>{children}</p>
      <button type="button" class="primary" onClick={ignoreTeamLink}>
        Go to the lobby
      </button>
    </Solo>
  );
}

function OpenDoor({ title, children }: TeamDoorProps) {
  return (
    <Solo title={title}>
      <p>{children ?? "Pick a name, and you are in."}</p>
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
