import type { Game } from "../api";
import { send } from "../connection";
import { asPlayer } from "../login";
import { awaited, openRoom } from "../navigation";
import { isCaptain, team, waiting } from "../situation";
import { Action } from "./action";
import { Cover } from "./cover";

function playBots({ name, bots }: Game): void {
  asPlayer(() => {
    if (!awaited.value) openRoom({ game: name, options: [], private: false, bots });
  });
}

/** The ways into a game that has teams, or that has no standing room. */
export function GameCard({ game, onOptions }: { game: Game; onOptions: () => void }) {
  const play = game.teams ? "Play bots" : "Play";
  return (
    <li class="panel room-card game-card">
      <Cover game={game.name} />
      <h3>{game.title}</h3>
      <p>{game.blurb}</p>
      <footer>
        {game.teams && <WithPeople {...game} />}
        <div>
          <Action
            icon={game.teams ? "bot" : "play"}
            class={game.teams ? "quiet" : "primary"}
            aria-label={`${play} in ${game.title}`}
            onClick={() => playBots(game)}
          >
            {play}
          </Action>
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

function WithPeople({ name: game, title }: Game) {
  // In a team, both are the captain's to decide.
  const follows = team.value !== null && !isCaptain.value;
  return (
    <div>
      <Action
        icon="bolt"
        class="primary"
        aria-label={`Quick play ${title}`}
        disabled={follows}
        aria-busy={waiting.value?.game === game}
        onClick={() => asPlayer(() => send({ type: "Queue", game }))}
      >
        Quick play
      </Action>
      <Action
        icon="people"
        aria-label={`Team up for ${title}`}
        disabled={follows || team.value?.game === game}
        onClick={() => asPlayer(() => send({ type: "Seek", game }))}
      >
        Team up
      </Action>
    </div>
  );
}
