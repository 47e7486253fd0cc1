/** The settings, the rules in a few lines, the keys, and what the puzzle says of itself. */

import { KEY_HELP } from "../input/keys";
import type { Solver } from "../input/solver";
import type { Board, Rules } from "../messages.gen";
import { Sheet } from "./parts";
import { Settings } from "./settings";

export function aimOf({ win, goal }: Rules): string {
  if (win === "squares") return "The team with the most squares wins.";
  return goal ? `The first team to ${goal} entries wins.` : "The team with the most entries wins.";
}

export function RuleList({ rules }: { rules: Rules }) {
  return (
    <ul class="fencing-rules">
      <li>Each team starts in its own corner, and sees only the clues that it has reached.</li>
      <li>
        {rules.autocheck ? "A right letter" : "Letters are notes until checked. A right one"} claims
        its square and opens the crossing clue. A rival's square opens nothing: fence them in!
      </li>
      {rules.cooldown_seconds > 0 && (
        <li>A wrong letter shuts your team out of that square for {rules.cooldown_seconds} s.</li>
      )}
      {rules.tokens > 0 && (
        <li>A token reveals a square. Your team regains one every {rules.token_seconds} s.</li>
      )}
      <li>
        {rules.win === "entries" && "A finished entry goes to the team with most of its squares. "}
        {aimOf(rules)}
      </li>
    </ul>
  );
}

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
      <RuleList rules={board.rules} />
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
