/** The current clue, and the line of news and advice. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { VEIL } from "../input/run";
import type { Solver } from "../input/solver";
import type { Territory } from "../model/territory";
import { ClueText, Icon, titleOf } from "./parts";

interface BarProps {
  solver: Solver;
  territory: Territory;
}

/** A long clue is set smaller until it fits. At the last of these, the bar grows instead. */
const FITS = ["full", "small", "smaller", "tall"];
/** Moves that have had no answer for this long are called unsent. */
const UNSENT_MS = 1500;

function fit(text: HTMLElement): void {
  for (const size of FITS) {
    text.dataset.fit = size;
    if (text.scrollHeight <= text.clientHeight + 1) return;
  }
}

export function ClueBar({ solver, territory }: BarProps) {
  const entry = solver.cursor.value?.entry;
  const text = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const refit = () => fit(text.current as HTMLElement);
    refit();
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  }, [entry]);
  return (
    <section class="fencing-clue-bar" aria-label="Current clue">
      <button type="button" aria-label="Previous clue" onClick={() => solver.nextEntry(-1)}>
        <Icon name="previous" />
      </button>
      <p ref={text} aria-live="polite" aria-atomic="true">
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

function advice({ match, cursor, writer, rebus }: Solver, territory: Territory): string {
  const team = match.teams.value[match.team.value ?? -1];
  const finished = territory.entries.value.every(territory.solved);
  if (match.phase.value === "countdown") return "";
  if (match.host.replay) return "Pick a square to read its clue.";
  if (match.closed.value && !match.full.value)
    return "The grid stays closed: others are still to play it.";
  if (rebus.value !== null) return "Type all that goes in this square, then Enter or Rebus.";
  if (writer.inPencil.value) return "Pencil marks are yours alone. Type over them in ink to claim.";
  if (match.phase.value === "over") {
    return finished ? "The grid is complete." : "The scores are final. Finish the grid together.";
  }
  if (!team) {
    const secret = match.sides.value.length ? "are secret for now" : "open when the match ends";
    return `You are watching. Letters and clues ${secret}.`;
  }
  if (finished) {
    return `Fenced in! You get a new clue within ${match.board.value?.rules.stuck_seconds} s.`;
  }
  if (cursor.value?.entry?.squares.some((square) => writer.answerIn(square) === VEIL)) {
    return "A dot is a hidden letter. Solve the word to see it.";
  }
  if (team.squares >= 10 || (match.unopposed.value && !writer.takesNotes.value)) return "";
  return writer.takesNotes.value
    ? "Letters are notes. Check a word to claim its squares."
    : "A right letter claims its square and opens the crossing clue.";
}

function wayOn(solver: Solver, territory: Territory): string {
  const entry = solver.cursor.value?.entry;
  if (!entry || !territory.solved(entry) || !solver.canWrite.value) return "";
  if (solver.rebus.value !== null || territory.entries.value.every(territory.solved)) return "";
  return matchMedia("(pointer: coarse)").matches
    ? "Tap the arrow for the next clue."
    : "Press Tab or Enter for the next clue.";
}

function unsent({ match }: Solver): string {
  const since = match.outbox.waitingSince.value;
  // With nothing awaited the clock is not read, and so the line is not redrawn.
  const late = since < Infinity && match.now.value - since > UNSENT_MS;
  return late ? "Underlined letters are not sent yet. They will be." : "";
}

export function Hint({ solver, territory }: BarProps) {
  const doubt = solver.typist.doubt.value;
  if (doubt?.stuck) {
    return (
      <p class="fencing-hint urgent" role="status">
        Going over filled squares? Type on, or{" "}
        <button type="button" aria-keyshortcuts="=" onClick={() => solver.check()}>
          enter as shown <span aria-hidden="true">(=)</span>
        </button>
      </p>
    );
  }
  const remark = solver.match.remark.value || unsent(solver);
  const prompt = wayOn(solver, territory);
  const kind = remark ? "urgent" : prompt ? "prompt" : "advice";
  return (
    <p class={`fencing-hint ${kind}`} role="status">
      {remark || prompt || advice(solver, territory)}
    </p>
  );
}
