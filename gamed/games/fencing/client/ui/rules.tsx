/** The room's rules in a few lines. */

import type { Board } from "../messages.gen";

export function aimOf({ rules: { win, goal }, teams }: Board): string {
  if (teams.length === 1) return "Fill every square to stop the clock.";
  if (win === "squares") return "The team with the most squares wins.";
  return goal ? `The first team to ${goal} entries wins.` : "The team with the most entries wins.";
}

function againstRivals(board: Board) {
  const { autocheck, cooldown_seconds, tokens, token_seconds, win } = board.rules;
  const right = autocheck ? "A right letter" : "Letters are notes until checked. A right one";
  const entry = "A finished entry goes to the team with most of its squares. ";
  return [
    "Each team starts in its own corner, and sees only the clues that it has reached.",
    `${right} claims its square and opens the crossing clue. A rival's square opens nothing: fence them in!`,
    cooldown_seconds &&
      `A wrong letter shuts your team out of that square for ${cooldown_seconds} s.`,
    tokens && `A token reveals a square. Your team regains one every ${token_seconds} s.`,
    (win === "entries" ? entry : "") + aimOf(board),
  ];
}

function unopposed(board: Board) {
  const { autocheck, cooldown_seconds, tokens, token_seconds } = board.rules;
  return [
    autocheck
      ? "Each letter is checked as it is typed, and a right one stays."
      : "Letters are notes until checked, and then a right one stays.",
    cooldown_seconds && `A wrong letter shuts its square for ${cooldown_seconds} s.`,
    tokens && `A token reveals a square. You regain one every ${token_seconds} s.`,
    aimOf(board),
  ];
}

export function RuleList({ board }: { board: Board }) {
  const rules = board.teams.length === 1 ? unopposed(board) : againstRivals(board);
  return (
    <ul class="fencing-rules">
      {rules.filter(Boolean).map((rule) => (
        <li key={rule}>{rule}</li>
      ))}
    </ul>
  );
}
