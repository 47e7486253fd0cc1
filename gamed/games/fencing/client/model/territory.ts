/** The grid as this player knows it. Each square is a signal, so a move redraws only its own. */

import { type Signal, signal } from "@preact/signals";
import type { Board, Clue, Grid, Update } from "../messages.gen";

export interface Square {
  unlocked: boolean;
  /** Who has claimed it. */
  team: number | null;
  /** The answer if it is claimed, or else the team's note or wrong answer. */
  text: string;
  wrong: boolean;
  /** On the host's clock. */
  coolsAt: number;
  /** What this player has written, and the server has not yet answered. */
  pending: string | null;
}

export interface Entry extends Clue {
  squares: number[];
}

const LOCKED: Square = {
  unlocked: false,
  team: null,
  text: "",
  wrong: false,
  coolsAt: 0,
  pending: null,
};

export class Territory {
  /** The unlocked ones: Across and then Down, each in the grid's order. */
  readonly entries = signal<Entry[]>([]);
  private readonly squares: Signal<Square>[];
  private readonly across = new Map<number, Entry>();
  private readonly down = new Map<number, Entry>();

  constructor(readonly grid: Grid) {
    this.squares = Array.from({ length: grid.width * grid.height }, () => signal(LOCKED));
  }

  at(square: number): Square {
    return this.squares[square]?.value ?? LOCKED;
  }

  entryAt(square: number, down: boolean): Entry | undefined {
    return (down ? this.down : this.across).get(square);
  }

  readonly claimed = (square: number): boolean => this.at(square).team !== null;

  readonly solved = (entry: Entry): boolean => entry.squares.every(this.claimed);

  placeOf(square: number): { x: number; y: number } {
    return { x: square % this.grid.width, y: Math.floor(square / this.grid.width) };
  }

  change(square: number, changes: Partial<Square>): void {
    const state = this.squares[square];
    if (state) state.value = { ...state.value, ...changes };
  }

  learn({ clues, claims, letters, marks }: Board | Update, now: number): void {
    if (clues.length) this.unlock(clues);
    for (const { square, text, wrong, cooling_ms } of marks) {
      this.change(square, { text, wrong, coolsAt: cooling_ms && now + cooling_ms });
    }
    for (const { square, team } of claims) {
      this.change(square, { team, text: "", wrong: false, coolsAt: 0 });
    }
    for (const { square, text } of letters) this.change(square, { text });
  }

  private unlock(clues: Clue[]): void {
    const added = clues.map((clue) => {
      const step = clue.down ? this.grid.width : 1;
      const passed = Array.from({ length: clue.length }, (_, i) => clue.start + i * step);
      const squares = passed.filter((square) => !this.grid.voids.includes(square));
      return { ...clue, squares };
    });
    for (const entry of added) {
      for (const square of entry.squares) {
        (entry.down ? this.down : this.across).set(square, entry);
        this.change(square, { unlocked: true });
      }
    }
    this.entries.value = [...this.entries.value, ...added].sort(
      (a, b) => Number(a.down) - Number(b.down) || a.start - b.start,
    );
  }
}
