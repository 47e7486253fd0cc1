/** Where the cursor goes. It is only ever in an unlocked entry. */

import type { Entry, Territory } from "../model/territory";

export interface Cursor {
  square: number;
  entry: Entry;
}

/** What tells an entry from those of other matches. */
export const signOf = ({ squares, text }: Entry) => JSON.stringify([squares, text]);

/** On `square`, facing the way that is asked for if it can. */
export function cursorAt(territory: Territory, square: number, down: boolean): Cursor | null {
  const entry = territory.entryAt(square, down) ?? territory.entryAt(square, !down);
  return entry ? { square, entry } : null;
}

/** The next unfinished entry, round the lists; or just the next, when all are finished. */
export function nextEntry(territory: Territory, from: Entry | null, step: 1 | -1) {
  const entries = step > 0 ? territory.entries.value : territory.entries.value.toReversed();
  const after = from ? entries.indexOf(from) + 1 : 0;
  const round = [...entries.slice(after), ...entries.slice(0, after)];
  return round.find((one) => !territory.solved(one)) ?? round[0];
}

/** An arrow across the entry turns the cursor. Otherwise it moves, over blocks and grey squares. */
export function arrow(territory: Territory, from: Cursor, down: boolean, step: 1 | -1): Cursor {
  const crossing = territory.entryAt(from.square, down);
  if (crossing && crossing !== from.entry) return { square: from.square, entry: crossing };
  const { width, height } = territory.grid;
  const { x, y } = territory.placeOf(from.square);
  for (let i = (down ? y : x) + step; i >= 0 && i < (down ? height : width); i += step) {
    const found = cursorAt(territory, down ? i * width + x : y * width + i, down);
    if (found) return found;
  }
  return from;
}
