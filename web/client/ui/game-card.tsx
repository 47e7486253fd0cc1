import type { Game, TeamSizes } from "../api";
import { send } from "../connection";
import { whyUnplayable } from "../device";
import { hasStandingRooms, rooms } from "../directory";
import { asPlayer } from "../login";
import { heldOrder } from "../navigation";
import { openPreset, playBots } from "../quick-rooms";
import { isCaptain, queueFor, team, waiting, waitingMode } from "../situation";
import { Action } from "./action";
import { BuildButton } from "./build-room";
import { Cover } from "./cover";
import { StandingRooms } from "./standing-rooms";

/** The ways into a game. Its standing rooms, if it has any, are the first of them. */
export function GameCard({ game, onOptions }: { game: Game; onOptions: () => void }) {
  const standing = rooms.value?.filter((room) => room.standing && room.game === game.name) ?? [];
  const roomless = !hasStandingRooms(game);
  const unplayable = whyUnplayable(game);
  return (
    <li class="panel room-card game-card">
      <Cover game={game.name} />
      <h2>{game.title}</h2>
      <p>
        {game.blurb}
        {game.teams && game.teams.most_sides > 2 && ` ${lineUp(game.teams)}`}
      </p>
      {!roomless && <StandingRooms rooms={standing} title={game.title} />}
      {unplayable && (
        <p role="note">
          <strong>{unplayable}</strong> Turn on graphics acceleration, or try another browser.
        </p>
      )}
      <footer inert={unplayable !== ""}>
        {game.teams && <WithPeople {...game} foremost={roomless} />}
        {game.presets.length > 0 && <Presets {...game} />}
        <div>
          {roomless && <WithBots {...game} />}
          {game.buildable && (
            <BuildButton
              game={game}
              icon="hammer"
              class="quiet"
              aria-label={`Build a room in ${game.title}`}
            >
              Build a room
            </BuildButton>
          )}
          <Action
            icon="sliders"
            class="quiet"
            aria-label={`Options for ${game.title}`}
            onClick={onOptions}
          >
            Options
          </Action>
        </div>
      </footer>
    </li>
  );
}

function lineUp({ most, least_sides, most_sides }: TeamSizes): string {
  const count = least_sides < most_sides ? `${least_sides} to ${most_sides}` : most_sides;
  return most === 1 ? `${count} players, each for themselves.` : `${count} sides.`;
}

function Presets({ name, title: game, presets }: Game) {
  const order = heldOrder.value;
  const ordered = order?.type === "Open" && order.game === name && order.private;
  return (
    <div class="game-presets">
      {presets.map(({ title, options }) => (
        <Action
          key={title}
          aria-label={`${title} in ${game}`}
          aria-busy={ordered && order.options.every((one) => options[one.name] === one.value)}
          onClick={() => openPreset(name, options)}
        >
          {title}
        </Action>
      ))}
    </div>
  );
}

function WithBots(game: Game) {
  const play = game.teams ? "Play bots" : "Play";
  const order = heldOrder.value;
  const loading = order?.type === "Open" && order.game === game.name && !order.private;
  return (
    <Action
      icon={game.teams ? "bot" : "play"}
      class={game.teams ? "quiet" : "primary"}
      aria-label={`${play} in ${game.title}`}
      aria-busy={loading}
      onClick={() => playBots(game)}
    >
      {loading ? "Loading…" : play}
    </Action>
  );
}

function WithPeople({ name: game, title, teams, modes, foremost }: Game & { foremost: boolean }) {
  // In a team, both are the captain's to decide.
  const follows = team.value !== null && !isCaptain.value;
  const teamless = teams?.most === 1;
  const waitsFor = (mode: string) => waiting.value?.game === game && waitingMode.value === mode;
  return (
    <div>
      <Action
        icon="bolt"
        class={`${foremost ? "primary" : ""} ${teamless ? "game-unteamed" : ""}`}
        aria-label={`Quick play ${title}`}
        disabled={follows}
        aria-busy={waitsFor("")}
        onClick={() => asPlayer(() => queueFor(game))}
      >
        Quick play
      </Action>
      {!teamless && (
        <Action
          icon="people"
          aria-label={`Team up for ${title}`}
          disabled={follows || team.value?.game === game}
          onClick={() => asPlayer(() => send({ type: "Seek", game }))}
        >
          Team up
        </Action>
      )}
      {modes.map((mode) => (
        <Action
          key={mode}
          icon="bolt"
          class="game-mode"
          disabled={follows}
          aria-busy={waitsFor(mode)}
          onClick={() => asPlayer(() => queueFor(game, mode))}
        >
          Quick play: {mode}
        </Action>
      ))}
    </div>
  );
}
