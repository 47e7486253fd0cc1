import { useSignal } from "@preact/signals";
import { lobbyChat } from "../channel";
import {
  buildableGames,
  busiestRoom,
  full,
  games,
  hasStandingRooms,
  refreshDirectory,
  rooms,
  teamUpGames,
  unreachable,
} from "../directory";
import { circle } from "../friends";
import { asPlayer, me, phase } from "../login";
import { openingProblem } from "../navigation";
import { LOGO } from "../root";
import { site } from "../site";
import { team } from "../situation";
import { BuiltRoomLists } from "./built-rooms";
import { ChannelPanel } from "./channel-panel";
import { FriendsPanel } from "./friends";
import { GameCard } from "./game-card";
import { Icon } from "./icons";
import { Island } from "./island";
import { Leaderboard } from "./leaderboard";
import { NameForm } from "./name-form";
import { OpenRoomDialog } from "./open-room";
import { PasswordInvitation } from "./password-invitation";
import { PeoplePanel } from "./people";
import { PlayerControls } from "./player-controls";
import { enterRoom, RoomCard } from "./room-card";
import { SiteFooter } from "./site-footer";
import { TeamPanel } from "./team-panel";
import { TeamLists } from "./teams";
import { TournamentList } from "./tournament-list";
import { Unread } from "./unread";
import { Waiting } from "./waiting";

export function Lobby() {
  /** The game whose options are on show: "" for the first one, and null for none. */
  const opening = useSignal<string | null>(null);
  const startOpening = (game = "") => asPlayer(() => (opening.value = game));
  return (
    <div class="lobby-page">
      <header>
        <span class="wordmark">
          <img src={LOGO} alt="" width="38" height="38" />
          <bdi>{site.name}</bdi>
        </span>
        <PlayerControls />
      </header>
      <div class="full-sign" role="status">
        {full.value && (
          <p class="panel">
            <strong>The server is full.</strong> New rooms and bots must wait, but you can join a
            room that is open.
          </p>
        )}
      </div>
      <PasswordInvitation />
      <main>
        {team.value ? <TeamPanel team={team.value} /> : <Greeting onNowhereToPlay={startOpening} />}
        {/* A team needs people more than games, so on a phone they come first. */}
        {team.value && <TeamLists />}
        {team.value && <Company />}
        <section class="lobby-games" aria-label="Games">
          <p class="form-problem" role="alert">
            {openingProblem.value}
          </p>
          <GameCards onOpen={startOpening} />
        </section>
        {phase.value === "known" && !team.value && teamUpGames.value.length > 0 && <TeamLists />}
        {!team.value && <Company />}
        {phase.value === "known" && buildableGames.value.length > 0 && <BuiltRoomLists />}
        <section class="lobby-rooms" aria-labelledby="rooms-heading">
          <h2 id="rooms-heading">More rooms</h2>
          <RoomCards onOpen={startOpening} />
        </section>
      </main>
      <SiteFooter />
      {opening.value !== null && (
        <OpenRoomDialog first={opening.value} onClose={() => (opening.value = null)} />
      )}
    </div>
  );
}

function Company() {
  // With a team this comes before the games on a phone, and must not push them away.
  const folded = team.value !== null && matchMedia("(width < 960px)").matches;
  return (
    <aside id="company" tabIndex={-1}>
      <TournamentList />
      {phase.value === "known" && (
        <ChannelPanel channel={lobbyChat} title="Lobby chat" folded={folded} />
      )}
      {phase.value === "known" && <FriendsPanel />}
      <PeoplePanel />
      <Leaderboard />
    </aside>
  );
}

/** On a phone, the chat and the friends come several screens down, after the games. */
function ToCompany() {
  function jump() {
    const company = document.getElementById("company");
    company?.scrollIntoView();
    company?.focus();
  }
  return (
    <button type="button" class="to-company" onClick={jump}>
      Chat and friends
      <Unread count={circle.value?.asking.length ?? 0} />
    </button>
  );
}

function Greeting({ onNowhereToPlay }: { onNowhereToPlay: () => void }) {
  async function playNow() {
    const busiest = await busiestRoom();
    if (busiest) enterRoom(busiest, false);
    else onNowhereToPlay();
  }
  return (
    <section class="lobby-greeting">
      {phase.value === "known" ? (
        <div>
          <h1>
            Ready to play,{" "}
            <span>
              <bdi>{me.value?.name ?? "friend"}</bdi>?
            </span>
          </h1>
          <Welcome>
            Jump into the busiest room, find a match below, or team up with a friend.
          </Welcome>
          <div class="greeting-buttons">
            <button type="button" class="primary" onClick={playNow}>
              Play now
            </button>
            <ToCompany />
          </div>
        </div>
      ) : (
        <div>
          <h1>
            Pick a name. <em>Jump in.</em>
          </h1>
          <Welcome>
            Quick games with friends, strangers and bots. No account, nothing to install.
          </Welcome>
          <NameForm action="Play now" onSubmit={playNow} />
        </div>
      )}
      <Island />
    </section>
  );
}

/** The operator's words, or else these. */
function Welcome({ children }: { children: string }) {
  return (
    <p class="site-welcome" dir="auto">
      {site.welcome || children}
    </p>
  );
}

function GameCards({ onOpen }: { onOpen: (game: string) => void }) {
  // The rooms decide the order, and nothing should move under a pointer.
  if (!rooms.value) return null;
  return (
    <ul class="room-cards">
      {games.value
        .toSorted((a, b) => Number(hasStandingRooms(b)) - Number(hasStandingRooms(a)))
        .map((game) => (
          <GameCard key={game.name} game={game} onOptions={() => onOpen(game.name)} />
        ))}
    </ul>
  );
}

function RoomCards({ onOpen }: { onOpen: () => void }) {
  if (!rooms.value && unreachable.value) {
    return (
      <div class="panel lobby-trouble" role="alert">
        <p>The server is not answering, so the rooms cannot be listed.</p>
        <button type="button" onClick={refreshDirectory}>
          Try again
        </button>
      </div>
    );
  }
  if (!rooms.value) return <Waiting>Looking for rooms</Waiting>;
  return (
    <ul class="room-cards">
      {rooms.value
        .filter(({ standing }) => !standing)
        .map((room) => (
          <RoomCard key={room.id} room={room} />
        ))}
      {games.value.length > 0 && (
        <li>
          <button type="button" class="open-card" onClick={() => onOpen()}>
            <Icon name="plus" />
            <strong>Open a room</strong>
            Your rules, for everyone or just friends
          </button>
        </li>
      )}
    </ul>
  );
}
