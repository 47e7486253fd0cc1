/** What only a replay knows: the squares that each team had reached, and where it missed. */

import { signal } from "@preact/signals";
import type { Hindsight as News } from "../messages.gen";
import type { Territory } from "./territory";

export interface Past {
  /** The teams that had the square in an unlocked entry. */
  reached: number[];
  /** Each team's latest wrong answer, the very latest last. */
  misses: { team: number; text: string }[];
}

const UNTOUCHED: Past = { reached: [], misses: [] };

export class Hindsight {
  /** By square. Null unless the recording has it. */
  readonly squares = signal<Map<number, Past> | null>(null);
  /** The team whose side is shown, or null for everyone's. */
  readonly side = signal<number | null>(null);

  /** As far as it concerns the side that is shown. */
  at(square: number): Past {
    const { reached, misses } = this.squares.value?.get(square) ?? UNTOUCHED;
    const shown = (team: number) => (this.side.value ?? team) === team;
    return { reached: reached.filter(shown), misses: misses.filter(({ team }) => shown(team)) };
  }

  learn({ whole, reach, misses }: News, territory: Territory): void {
    const squares = new Map(whole ? null : this.squares.value);
    for (const { team, start, down } of reach) {
      for (const square of territory.entryAt(start, down)?.squares ?? []) {
        const past = squares.get(square) ?? UNTOUCHED;
        squares.set(square, { ...past, reached: [...new Set([...past.reached, team])].sort() });
      }
    }
    for (const { team, square, text } of misses) {
      const past = squares.get(square) ?? UNTOUCHED;
      const others = past.misses.filter((miss) => miss.team !== team);
      squares.set(square, { ...past, misses: [...others, { team, text }] });
    }
    this.squares.value = squares;
  }
}
