/** A player of Freeze: their lives, what they carry, and the button that throws. */

import { LIVES } from "../model/freeze";
import type { Status } from "../status";

const RAYS = { straight: "", diagonal: "Diagonal", all: "Eight-way" };

interface Props {
  fighter: NonNullable<Status["fighter"]>;
  act(): void;
}

export function FighterPanel({ fighter, act }: Props) {
  const { lives, reach, rays, frozen, shielded, snowballs, inHand } = fighter;
  if (!lives) return <p class="plaza-role">You are out of lives. Cheer your team on!</p>;
  const powers = [`Range ${reach}`, RAYS[rays], shielded && "Shield", frozen && "Frozen!"];
  return (
    <section class="panel plaza-fighter" aria-label="Your snowballs">
      <div>
        <span role="img" aria-label={`Lives: ${lives}`}>
          {Array.from({ length: LIVES }, (_, life) => (
            <svg
              key={life}
              viewBox="0 0 16 16"
              class={life < lives ? "plaza-life" : "plaza-life plaza-spent"}
              aria-hidden="true"
            >
              <path d="M8 14C-3 7 3-2 8 4c5-6 11 3 0 10" />
            </svg>
          ))}
        </span>
        <small>{powers.filter(Boolean).join(" · ")}</small>
      </div>
      <button
        type="button"
        class="primary"
        aria-disabled={frozen || !inHand}
        aria-keyshortcuts="Space"
        onClick={act}
      >
        Throw
        <span>
          {Array.from({ length: snowballs }, (_, ball) => (
            <i key={ball} class={ball < inHand ? undefined : "plaza-spent"} />
          ))}
        </span>
      </button>
    </section>
  );
}
