/** The keys that are not letters. Letters come as text, so that any input method works. */

import type { Solver } from "./solver";

type Action = (solver: Solver, event: KeyboardEvent) => void;

const nextEntry: Action = (solver, { shiftKey }) => solver.nextEntry(shiftKey ? -1 : 1);
const toggleRebus: Action = (solver) => solver.toggleRebus();

const REPEATING = /^(Arrow.+|Tab|Backspace|Delete|F\d+)$/;

const IN_GRID: Record<string, Action> = {
  ArrowLeft: (solver) => solver.arrow(false, -1),
  ArrowRight: (solver) => solver.arrow(false, 1),
  ArrowUp: (solver) => solver.arrow(true, -1),
  ArrowDown: (solver) => solver.arrow(true, 1),
  Tab: nextEntry,
  Enter: nextEntry,
  " ": (solver) => solver.turn(),
  Home: (solver) => solver.toEnd(0),
  End: (solver) => solver.toEnd(-1),
  Backspace: (solver) => solver.backspace(),
  Delete: (solver) => solver.rubOut(),
  Insert: toggleRebus,
  "`": toggleRebus,
  Escape: toggleRebus,
  ".": (solver) => solver.togglePencil(),
  "=": (solver) => solver.check(),
  "?": (solver) => solver.reveal(),
};

const IN_REBUS: Record<string, Action> = {
  Enter: toggleRebus,
  Tab: toggleRebus,
  Insert: toggleRebus,
  "`": toggleRebus,
  // Tab is taken, so Escape twice is the keyboard's way out.
  Escape: (solver, { target }) => {
    if (!solver.rebus.value) (target as HTMLElement).blur();
    solver.closeRebus();
  },
};

export const KEY_HELP = [
  ["Arrows", "Move, or turn"],
  ["Tab, Enter", "Next clue; with Shift, the one before"],
  ["Space", "Switch between Across and Down"],
  ["Home, End", "First or last square of the entry"],
  ["Backspace, Delete", "Rub out"],
  ["Esc, Insert", "Rebus: several letters, or a symbol"],
  [".", "Pencil: marks that only you see"],
  ["?", "Reveal the square"],
  ["=", "Check the word, if autocheck is off"],
  ["Esc twice", "Leave the grid; then Enter is for chat"],
] as const;

function isShortcut(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

export function press(solver: Solver, event: KeyboardEvent): void {
  // Safari ends a composition before the key that ends it, and marks that key with code 229.
  if (event.isComposing || event.keyCode === 229 || isShortcut(event)) return;
  // A key that is held down must not cost misses, or spend every token.
  if (event.repeat && !REPEATING.test(event.key)) {
    event.preventDefault();
    return;
  }
  const action = (solver.rebus.value === null ? IN_GRID : IN_REBUS)[event.key];
  if (!action) return;
  event.preventDefault();
  action(solver, event);
}

export function takesText(element: Element | null): boolean {
  return Boolean(element?.closest("input, select, textarea, dialog"));
}

/** Whether a key that was pressed elsewhere on the page is plainly meant for the grid. */
export function isForGrid(event: KeyboardEvent): boolean {
  const solving = /^(\S|Arrow.+|Backspace|Process)$/u.test(event.key);
  return solving && !isShortcut(event) && !takesText(event.target as Element);
}
