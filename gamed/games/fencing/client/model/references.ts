/** The entries that a clue mentions, as in "With 17- and 23-Across", "See 5D" or "starred clues". */

import type { Entry, Territory } from "./territory";

const MOST_REFERENCES = 40;
/** Each number of a list goes the way that is named next. */
const LIST =
  /\b((?:\d{1,4}-?(?:,? (?:and|or|&) |, ?| ?\/ ?)){0,12}\d{1,4})([- ]?(?:across|down)|ac|dn|a|d)\b/gi;
const STARRED = /\b(starred|asterisked)\b/i;

const plain = ({ text }: Entry) => text.map((span) => span.text).join("");

/** The squares of each, whether it is unlocked or not. */
export function referencesOf(territory: Territory, entry: Entry): number[][] {
  const clue = plain(entry);
  const named = [...clue.matchAll(LIST)].flatMap(([, numbers = "", way = ""]) =>
    (numbers.match(/\d+/g) ?? []).slice(0, MOST_REFERENCES).map((number) => ({
      number: Number(number),
      down: /^\W?d/i.test(way),
    })),
  );
  const starred = STARRED.test(clue)
    ? territory.entries.value.filter((one) => plain(one).startsWith("*"))
    : [];
  return [...named, ...starred]
    .filter(({ number, down }) => number !== entry.number || down !== entry.down)
    .slice(0, MOST_REFERENCES)
    .map(({ number, down }) => squaresOf(territory, number, down))
    .filter((squares) => squares.length > 1);
}

/** A locked one's are read off the grid. There are none if no entry starts there and goes that way. */
function squaresOf({ grid, entries }: Territory, number: number, down: boolean): number[] {
  const unlocked = entries.value.find((one) => one.number === number && one.down === down);
  if (unlocked) return unlocked.squares;
  const { width, height, blocks, voids, labels } = grid;
  const [step, bars] = down ? [width, grid.bottom_bars] : [1, grid.right_bars];
  const white = (square: number) =>
    square >= 0 && square < width * height && !blocks.includes(square) && !voids.includes(square);
  const goesOn = (square: number) =>
    white(square) &&
    white(square + step) &&
    !bars.includes(square) &&
    (down || (square + 1) % width);
  let square = labels.find((label) => label.number === number)?.square;
  if (square === undefined || goesOn(square - step)) return [];
  const squares = [square];
  for (; goesOn(square); square += step) squares.push(square + step);
  return squares;
}
