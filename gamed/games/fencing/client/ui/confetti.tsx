import type { Match } from "../model/match";

const PIECES = 60;

/** It falls once for each triumph that the player was there for. */
export function Confetti({ match }: { match: Match }) {
  const triumphs = match.triumphs.value;
  return triumphs ? <Shower key={triumphs} /> : null;
}

/** Spread evenly from 0 to 1, in no visible order. */
const scatter = (piece: number, step: number) => (piece * step) % 1;

function Shower() {
  return (
    <div class="fencing-confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, piece) => (
        <i
          key={piece}
          data-team={piece % 4}
          style={{
            "--across": piece / PIECES,
            "--lag": scatter(piece, 0.618),
            "--drift": scatter(piece, 0.414) - 0.5,
          }}
        />
      ))}
    </div>
  );
}
