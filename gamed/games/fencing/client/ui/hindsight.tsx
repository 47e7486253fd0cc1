/** In a replay: each team's reach and misses, over the grid and in words. */

import type { Solver } from "../input/solver";
import type { Hindsight, Past } from "../model/hindsight";
import type { Match } from "../model/match";
import { nameOf } from "../model/teams";
import type { Territory } from "../model/territory";
import { over } from "./grid";
import { Emblem } from "./parts";

interface LayerProps {
  match: Match;
  territory: Territory;
}

export function HindsightLayer({ match, territory }: LayerProps) {
  const white = new Set(territory.entries.value.flatMap(({ squares }) => squares));
  return (
    <>
      {[...white].map((square) => (
        <Shade key={square} match={match} territory={territory} square={square} />
      ))}
    </>
  );
}

function Shade({ match, territory, square }: LayerProps & { square: number }) {
  const { reached, misses } = match.hindsight.at(square);
  const open = !territory.claimed(square);
  const miss = misses.at(-1);
  const unreached = !reached.length && match.phase.value !== "countdown";
  return (
    <div
      class={unreached ? "fencing-past unreached" : "fencing-past"}
      style={over(territory, square)}
      data-of={square}
      aria-hidden="true"
    >
      {open && !match.unopposed.value && reached.map((team) => <Emblem key={team} team={team} />)}
      {miss && !open && <i />}
      {miss && open && (
        <s data-team={miss.team} style={{ "--letters": [...miss.text].length }}>
          {miss.text}
        </s>
      )}
    </div>
  );
}

export function SideSwitch({ hindsight, teams }: { hindsight: Hindsight; teams: number }) {
  return (
    <>
      {[null, ...Array(teams).keys()].map((team) => (
        <button
          key={team}
          type="button"
          class="fencing-side"
          aria-label={team === null ? "All teams' reach" : `${nameOf(team)}'s reach`}
          aria-pressed={team === hindsight.side.value}
          onClick={() => (hindsight.side.value = team)}
        >
          {team === null ? "All" : <Emblem team={team} />}
          {team !== null && <span>{nameOf(team)}</span>}
        </button>
      ))}
    </>
  );
}

function inWords({ misses }: Past, unopposed: boolean): string {
  const tries = misses.map(({ team, text }) => (unopposed ? text : `${text} by ${nameOf(team)}`));
  if (tries.length) return `Missed here: ${tries.join(", ")}.`;
  return `${unopposed ? "" : "Shapes show each team's reach. "}A black corner is a miss.`;
}

export function HindsightHint({ solver: { match, cursor } }: { solver: Solver }) {
  return (
    <p class="fencing-hint" role="status">
      {inWords(match.hindsight.at(cursor.value?.square ?? -1), match.unopposed.value)}
    </p>
  );
}
