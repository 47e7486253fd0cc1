import type { Solver } from "../input/solver";
import { Gathering } from "./gathering";
import { Play } from "./play";

export function Page({ solver }: { solver: Solver }) {
  const { match } = solver;
  const [board, territory] = [match.board.value, match.territory.value];
  if (!board) return null;
  return (
    <div class="fencing-root" data-phase={board.phase}>
      {territory ? (
        <Play solver={solver} board={board} territory={territory} />
      ) : (
        <Gathering match={match} board={board} />
      )}
    </div>
  );
}
