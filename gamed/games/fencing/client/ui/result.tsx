/** How the match ended, and what to do next. */

import type { Board, Ending, Result } from "../messages.gen";
import type { Match } from "../model/match";
import { NO_TEAM, nameOf } from "../model/teams";
import { NextDaily, rankOf, TimeTable, timeOf } from "./daily";
import { Holdup } from "./holdup";
import { Emblem, minutes, Sheet } from "./parts";
import { Shares, Standings } from "./standings";
import { useArmed } from "./use-armed";

const ENDINGS: Record<Ending, string> = {
  time: "Time ran out.",
  goal: "The goal was reached.",
  uncatchable: "The lead could no longer be caught.",
  full: "Every square was claimed.",
  forfeit: "A team left or gave up.",
};

interface ResultProps {
  match: Match;
  board: Board;
  /** Whether it came up by itself, perhaps under a thumb that is still typing. */
  unasked: boolean;
  onClose: () => void;
}

export function ResultCard({ match, board: { result, rules }, unasked, onClose }: ResultProps) {
  const armed = useArmed(unasked);
  if (!result) return null;
  const [times, unopposed] = [match.times.value, match.unopposed.value];
  const winner = match.aborted.value ? NO_TEAM : result.winner;
  const playing = match.team.value !== undefined;
  const leading = match.hosting.value && !times;
  const open = playing && !match.closed.value && !match.full.value;
  const banner = match.awaited.value.length > 0 && <Holdup match={match} />;
  return (
    <Sheet label="Result" banner={banner} onClose={onClose}>
      {unopposed ? (
        <Finish match={match} {...result} />
      ) : (
        <Verdict match={match} {...result} winner={winner} />
      )}
      {!unopposed && <Standings match={match} win={rules.win} winner={winner} />}
      {unopposed && (times ? <TimeTable times={times} /> : <Shares match={match} />)}
      <footer>
        {leading && (
          <button
            type="button"
            class="primary"
            disabled={!armed}
            onClick={() => match.send({ type: "Start" })}
          >
            {unopposed ? "Another puzzle" : "Play again"}
          </button>
        )}
        <button type="button" disabled={!armed} onClick={onClose}>
          {open ? "Finish the grid" : "See the grid"}
        </button>
        {leading && (
          <button type="button" disabled={!armed} onClick={() => match.send({ type: "Regroup" })}>
            {unopposed ? "Invite or upload" : "Change teams or puzzle"}
          </button>
        )}
      </footer>
      {times && <NextDaily match={match} times={times} />}
      {playing && !match.hosting.value && !match.host.room.arranged && (
        <small>The host can start another {unopposed ? "puzzle" : "match"}.</small>
      )}
    </Sheet>
  );
}

function Verdict({ match, winner, ending }: Result & { match: Match }) {
  const verb = match.titleOf(winner) === nameOf(winner) ? "wins" : "won"; // A name may be plural.
  const headline = winner === match.team.value ? "You win!" : `${match.titleOf(winner)} ${verb}`;
  const undecided = match.aborted.value ? "Match aborted" : "A draw";
  return (
    <header class="fencing-verdict" data-team={winner}>
      {winner !== NO_TEAM && <Emblem team={winner} />}
      <h2>{winner === NO_TEAM ? undecided : headline}</h2>
      <p>{ENDINGS[ending]}</p>
    </header>
  );
}

/** The daily's time is the board's, since the room's own clock stops while its solver is away. */
function Finish({ match, ending }: Result & { match: Match }) {
  const times = match.times.value;
  const solved = ending === "full";
  const time = times?.own ? timeOf(times.own) : minutes(match.secondsTaken.value);
  return (
    <header class="fencing-verdict" data-team={solved ? 3 : NO_TEAM}>
      {solved && <Emblem team={3} />}
      <h2>{solved ? `Solved in ${time}` : "Not finished"}</h2>
      <p>{solved ? (times && rankOf(times)) || "Every square is filled." : ENDINGS[ending]}</p>
    </header>
  );
}
