/** What hangs on the match that is under way. */

import { notify } from "../notices";
import type { Visit } from "../visit";

/** It sits under the room's title, so that the game loses no height. A tap shows what is cut off. */
export function StakesLine({ visit }: { visit: Visit }) {
  const stakes = visit.news;
  if (stakes?.type !== "Stakes") return null;
  const verdict = stakes.rated ? "Rated" : "Unrated";
  const detail = stakes.rated && visit.room.seat ? "leaving is a loss" : stakes.detail;
  const rest = detail && `: ${detail}`;
  return (
    <button
      type="button"
      class="quiet match-stakes"
      data-rated={stakes.rated}
      onClick={() => notify(verdict + rest)}
    >
      <strong>{verdict}</strong>
      {rest}
    </button>
  );
}
