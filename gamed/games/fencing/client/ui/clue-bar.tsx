/** The current clue, and the line of news and advice. */

import type { Solver } from "../input/solver";
import type { Territory } from "../model/territory";
import { ClueText, Icon, titleOf } from "./parts";

interface BarProps {
  solver: Solver;
  territory: Territory;
}

export function ClueBar({ solver, territory }: BarProps) {
  const entry = solver.cursor.value?.entry;
  return (
    <section class="fencing-clue-bar" aria-label="Current clue">
      <button type="button" aria-label="Previous clue" onClick={() => solver.nextEntry(-1)}>
        <Icon name="previous" />
      </button>
      <p aria-live="polite" aria-atomic="true">
        {entry && <strong>{titleOf(entry)}</strong>} {entry && <ClueText spans={entry.text} />}
      </p>
      <button
        type="button"
        class={entry && territory.solved(entry) ? "primary" : undefined}
        aria-label="Next clue"
        onClick={() => solver.nextEntry(1)}
      >
        <Icon name="next" />
      </button>
    </section>
  );
}

function advice({ match, takesNotes, rebus }: Solver, territory: Territory): string {
  const team = match.teams.value[match.team.value ?? -1];
  const finished = territory.entries.value.every(territory.solved);
  if (match.phase.value === "countdown") return "";
  if (match.host.replay) return "Pick a square to read its clue.";
  if (rebus.value !== null) return "Type all that goes in this square, then Enter or Rebus.";
  if (match.phase.value === "over") {
    return finished ? "The grid is complete." : "The scores are final. Finish the grid together.";
  }
  if (!team) return "You are watching. Letters and clues open when the match ends.";
  if (finished) {
    return `Fenced in! You get a new clue within ${match.board.value?.rules.stuck_seconds} s.`;
  }
  if (team.squares >= 10) return "";
  return takesNotes.value
    ? "Letters are notes. Check a square to claim it."
    : "A right letter claims its square and opens the crossing clue.";
}

/** The cursor stays in a finished entry, so that surplus letters cost no miss. */
function wayOn(solver: Solver, territory: Territory): string {
  const entry = solver.cursor.value?.entry;
  if (!entry || !territory.solved(entry) || !solver.canWrite.value) return "";
  if (solver.rebus.value !== null || territory.entries.value.every(territory.solved)) return "";
  return matchMedia("(pointer: coarse)").matches
    ? "Tap the arrow for the next clue."
    : "Press Tab or Enter for the next clue.";
}

export function Hint({ solver, territory }: BarProps) {
  const remark = solver.match.remark.value;
  const prompt = wayOn(solver, territory);
  const kind = remark ? "urgent" : prompt ? "prompt" : "advice";
  return (
    <p class={`fencing-hint ${kind}`} role="status">
      {remark || prompt || advice(solver, territory)}
    </p>
  );
}
