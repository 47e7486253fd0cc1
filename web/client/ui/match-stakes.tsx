/** What hangs on the match that is under way. */

import { me } from "../login";
import type { Consequence } from "../messages.gen";
import { notify } from "../notices";
import { inFixture, prospects } from "../stakes";
import { tournamentOf } from "../tournament/address";
import type { Visit } from "../visit";

const LEAVING: Record<Consequence, string> = {
  nothing: "",
  abort: "leaving aborts it",
  loss: "leaving is a loss",
  win: "the win is yours",
};

/** It sits under the room's title, so that the game loses no height. A tap shows what is cut off. */
export function StakesLine({ visit }: { visit: Visit }) {
  const stakes = visit.news;
  const event = tournamentOf(visit.room.room)?.name;
  if (stakes?.type !== "Stakes") return event ? <small dir="auto">{event}</small> : null;
  const verdict = inFixture.value ? (event ?? "Tournament") : stakes.rated ? "Rated" : "Unrated";
  const counts = stakes.rated || inFixture.value;
  const detail = counts ? LEAVING[prospects.value?.leaving ?? "nothing"] : stakes.detail;
  const resigned = visit.resigned.value.includes(me.value?.name ?? "");
  const out = stakes.rated && prospects.value?.leaving === "nothing";
  const news = resigned ? "you have resigned" : out ? "you are out, and free to go" : detail;
  const rest = news && `: ${news}`;
  return (
    <button
      type="button"
      class="quiet match-stakes"
      data-rated={counts}
      onClick={() => notify(verdict + rest)}
    >
      <strong>
        <bdi>{verdict}</bdi>
      </strong>
      {rest}
    </button>
  );
}
