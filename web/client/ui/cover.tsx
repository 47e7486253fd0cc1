import { ROOT } from "../root";

/** A game's picture. It is a background, so that a game without one shows no broken image. */
export function Cover({ game }: { game: string }) {
  return <span class="game-cover" style={{ "--cover": `url("${ROOT}games/${game}/cover.svg")` }} />;
}
