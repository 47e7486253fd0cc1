import type { Game } from "../api";
import { online } from "../connection";
import { asPlayer } from "../login";
import { awaited, openRoom } from "../navigation";
import { Cover } from "./cover";
import { Icon } from "./icons";

function play({ name, bots }: Game): void {
  asPlayer(() => {
    if (online.value && !awaited.value) openRoom({ game: name, options: [], private: false, bots });
  });
}

/** The way into a game that has no standing room. */
export function GameCard({ game, onOptions }: { game: Game; onOptions: () => void }) {
  return (
    <li class="panel room-card">
      <Cover game={game.name} />
      <span class="room-card-game">New match</span>
      <h3>{game.title}</h3>
      <p>{game.blurb}</p>
      <footer>
        <button
          type="button"
          class="primary"
          aria-label={`Play ${game.title}`}
          onClick={() => play(game)}
        >
          <Icon name="play" />
          Play
        </button>
        <button type="button" aria-label={`Options for ${game.title}`} onClick={onOptions}>
          <Icon name="sliders" />
          Options
        </button>
      </footer>
    </li>
  );
}
