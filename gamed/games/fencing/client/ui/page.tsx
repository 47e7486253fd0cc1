import type { Solver } from "../input/solver";
import { Confetti } from "./confetti";
import { DailyFront } from "./daily";
import { Gathering } from "./gathering";
import { Play } from "./play";

export function Page({ solver }: { solver: Solver }) {
  const { match } = solver;
  const [board, territory] = [match.board.value, match.territory.value];
  const times = match.times.value;
  if (!board) return null;
  return (
    <div class="fencing-root" data-phase={board.phase} data-unopposed={match.unopposed.value}>
      {territory ? (
        <Play solver={solver} board={board} territory={territory} />
      ) : times ? (
        <DailyFront match={match} board={board} times={times} />
      ) : (
        <Gathering match={match} board={board} />
      )}
      <Confetti match={match} />
    </div>
  );
}
