import type { Board } from "../messages.gen";
import type { Match } from "../model/match";
import { cornerOf, nameOf } from "../model/teams";
import { Emblem } from "./parts";
import { aimOf } from "./rules";

export function Countdown({ match, board }: { match: Match; board: Board }) {
  const team = match.unopposed.value ? undefined : match.team.value;
  const seconds = Math.max(1, match.secondsLeft.value);
  return (
    <div class="panel fencing-countdown" role="status" data-team={team}>
      <strong key={seconds}>{seconds}</strong>
      {team !== undefined && (
        <h2>
          <Emblem team={team} /> You are {nameOf(team)}, from the {cornerOf(team)}
        </h2>
      )}
      <p>{aimOf(board)}</p>
      {board.warning && <p class="fencing-warning">{board.warning}</p>}
    </div>
  );
}
