import { useSignal } from "@preact/signals";
import { busiestRoom, games, refreshDirectory, rooms, unreachable } from "../directory";
import { asPlayer, me, phase } from "../login";
import { openingProblem } from "../navigation";
import { GameCard } from "./game-card";
import { Icon } from "./icons";
import { Island } from "./island";
import { NameForm } from "./name-form";
import { OpenRoomDialog } from "./open-room";
import { PlayerControls } from "./player-controls";
import { enterRoom, RoomCard } from "./room-card";
import { Waiting } from "./waiting";

export function Lobby() {
  /** The game whose options are on show: "" for the first one, and null for none. */
  const opening = useSignal<string | null>(null);
  const startOpening = (game = "") => asPlayer(() => (opening.value = game));
  return (
    <div class="lobby-page">
      <header>
        <span class="wordmark">
          <img src="/static/logo.svg" alt="" width="38" height="38" />
          gamed
        </span>
        <PlayerControls />
      </header>
      <main>
        <Greeting onNowhereToPlay={startOpening} />
        <section aria-labelledby="rooms-heading">
          <h2 id="rooms-heading">Rooms</h2>
          <p class="form-problem" role="alert">
            {opening.value === null && openingProblem.value}
          </p>
          <RoomCards onOpen={startOpening} />
        </section>
      </main>
      {opening.value !== null && (
        <OpenRoomDialog first={opening.value} onClose={() => (opening.value = null)} />
      )}
    </div>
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
            Ready to play, <bdi>{me.value?.name ?? "friend"}</bdi>?
          </h1>
          <p>Jump into the busiest room, pick one below, or open your own and invite friends.</p>
          <button type="button" class="primary" onClick={playNow}>
            Play now
          </button>
        </div>
      ) : (
        <div>
          <h1>
            Pick a name. <em>Jump in.</em>
          </h1>
          <p>Quick games with friends, strangers and bots. No account, nothing to install.</p>
          <NameForm action="Play now" onSubmit={playNow} />
        </div>
      )}
      <Island />
    </section>
  );
}

function RoomCards({ onOpen }: { onOpen: (game?: string) => void }) {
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
  const standing = rooms.value.filter((room) => room.standing);
  const opened = rooms.value.filter((room) => !room.standing);
  const roomless = games.value.filter(({ name }) => !standing.some(({ game }) => game === name));
  return (
    <ul class="room-cards">
      {standing.map((room) => (
        <RoomCard key={room.id} room={room} />
      ))}
      {roomless.map((game) => (
        <GameCard key={game.name} game={game} onOptions={() => onOpen(game.name)} />
      ))}
      {opened.map((room) => (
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
