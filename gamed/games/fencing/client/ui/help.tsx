/** The settings, the rules in a few lines, the keys, and what the puzzle says of itself. */

import { KEY_HELP } from "../input/keys";
import type { Solver } from "../input/solver";
import type { Board } from "../messages.gen";
import { Sheet } from "./parts";
import { RuleList } from "./rules";
import { Settings } from "./settings";

interface HelpProps {
  solver: Solver;
  board: Board;
  onClose: () => void;
}

export function Help({ solver, board, onClose }: HelpProps) {
  const { title, author, copyright } = board.grid ?? {};
  return (
    <Sheet label="Help and settings" onClose={onClose}>
      {solver.match.team.value !== undefined && <Settings solver={solver} />}
      <h2>How to play</h2>
      <RuleList board={board} />
      <p class="fencing-touch-help">Tap the cursor's square to switch between Across and Down.</p>
      <dl class="fencing-keys">
        {KEY_HELP.map(([keys, effect]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
      <small dir="auto">{[title, author, copyright].filter(Boolean).join(" · ")}</small>
      <button type="button" class="primary" onClick={onClose}>
        Back to the grid
      </button>
    </Sheet>
  );
}
