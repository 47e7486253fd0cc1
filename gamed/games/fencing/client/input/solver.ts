/** Turns what the player does into a cursor and moves. Nothing here waits for the server. */

import { computed, signal } from "@preact/signals";
import type { Match } from "../model/match";
import type { Entry, Square, Territory } from "../model/territory";
import {
  arrow,
  type Cursor,
  cursorAt,
  firstOpen,
  nextEntry,
  onward,
  openFrom,
  squaresBefore,
} from "./cursor";

const POINT_MS = 120;
const GRAPHEMES = new Intl.Segmenter();

const tidy = (typed: string) => typed.trim().toUpperCase().normalize();

interface Letter {
  square: number;
  text: string;
}

export class Solver {
  readonly cursor = signal<Cursor | null>(null);
  /** The text of the rebus box, while that is open. */
  readonly rebus = signal<string | null>(null);
  /**
   * Some people type a whole word, and some only its missing letters. So the cursor skips claimed
   * squares, and letters that spell those out are `traced` but not written.
   */
  readonly traced = signal<Letter[]>([]);
  /** What has been written since the player last moved the cursor. */
  private written: Letter[] = [];
  /** The first of the squares that have just been revealed or checked. */
  private asked: number | undefined;
  private pointing = 0;

  readonly canWrite = computed(
    () => this.match.team.value !== undefined && this.cursor.value !== null,
  );
  readonly takesNotes = computed(
    () => this.match.phase.value === "playing" && !this.match.board.value?.rules.autocheck,
  );

  constructor(readonly match: Match) {
    match.listen((event) => {
      if (event.type === "Board" || !this.cursor.value) this.findFooting();
    });
    // The server keeps no cursors, so whoever has just come must be shown this one.
    match.occupants.subscribe(() => this.point());
  }

  /** A second click on the cursor turns it. */
  click(square: number): void {
    this.steer((territory, { square: from, entry }) =>
      cursorAt(territory, square, entry.down !== (square === from)),
    );
  }

  choose(entry: Entry): void {
    this.steer((territory) => firstOpen(territory, entry));
  }

  turn(): void {
    this.steer((territory, { square, entry }) => cursorAt(territory, square, !entry.down));
  }

  arrow(down: boolean, step: 1 | -1): void {
    this.steer((territory, cursor) => arrow(territory, cursor, down, step));
  }

  nextEntry(step: 1 | -1): void {
    this.steer((territory, { entry }) => nextEntry(territory, entry, step));
  }

  toEnd(index: 0 | -1): void {
    this.steer((_, { entry }) => ({ entry, square: entry.squares.at(index) ?? entry.start }));
  }

  /** Stray punctuation must not cost a miss, so a symbol goes in through the rebus box. */
  type(text: string): void {
    if (this.rebus.value !== null) {
      this.rebus.value += text;
      return;
    }
    const typed = [...GRAPHEMES.segment(text)].map(({ segment }) => tidy(segment));
    const letters = typed.filter((one) => /^[\p{L}\p{N}]/u.test(one));
    for (const letter of letters.slice(0, this.cursor.value?.entry.length)) this.typeOne(letter);
  }

  rubOut(): void {
    this.edit((territory, { square }) => {
      if (!erasable(territory.at(square), this.match.host.now())) return;
      this.match.outbox.send({ type: "Write", square, text: "" });
    });
  }

  backspace(): void {
    this.edit((territory, cursor) => {
      if (this.rebus.value !== null) {
        this.rebus.value = [...this.rebus.value].slice(0, -1).join("");
      } else if (this.traced.value.length) {
        this.traced.value = this.traced.value.slice(0, -1);
      } else {
        const back = squaresBefore(cursor).at(-1);
        if (back !== undefined && !erasable(territory.at(cursor.square), this.match.host.now())) {
          this.steer(() => ({ ...cursor, square: back }));
        }
        this.rubOut();
      }
    });
  }

  /** The cursor steps on, so that a word is checked by pressing again. */
  ask(type: "Check" | "Reveal"): void {
    this.edit((territory, cursor) => {
      if (type === "Check" && !this.takesNotes.value) return;
      // Whoever reveals a square has not typed its letter.
      if (type === "Reveal") this.traced.value = [];
      const asked = this.asked ?? cursor.square;
      this.steer(() => onward(territory, cursor));
      this.asked = asked;
      this.match.outbox.send({ type, square: cursor.square });
    });
  }

  /** Ends a trace. If its letters just fill the open squares ahead, they were meant for those. */
  settle(): void {
    this.edit((territory, cursor) => {
      const letters = this.traced.value.map(({ text }) => text);
      const open = openFrom(territory, cursor);
      this.traced.value = [];
      if (letters.length === open.length) {
        for (const [i, square] of open.entries()) {
          this.write(territory, { ...cursor, square }, letters[i] ?? "");
        }
      } else if (letters.length && open.length) {
        this.match.say(`${letters.join("")} only went over what is already claimed.`);
      }
    });
  }

  /** Opens the rebus box, or writes what is in it. */
  toggleRebus(): void {
    this.edit((territory, cursor) => {
      const text = this.rebus.value;
      this.rebus.value = text === null ? "" : null;
      if (text?.trim()) this.write(territory, cursor, tidy(text));
    });
  }

  private typeOne(text: string): void {
    this.edit((territory, from) => {
      const traced = this.traced.value;
      const last = traced.at(-1);
      const squares = last
        ? from.entry.squares.filter((one) => one > last.square).slice(0, 1)
        : this.traceStarts(territory, from);
      const square = squares.find((one) => spells(territory, { square: one, text }));
      const cursor = territory.claimed(from.square) ? onward(territory, from) : from;
      this.place(cursor);
      if (square !== undefined) {
        this.traced.value = [...traced, { square, text }];
      } else if (!territory.claimed(cursor.square)) {
        // A trace that breaks off was a coincidence: those letters were for the open squares.
        const held = squares.some(territory.claimed) ? traced.map((one) => one.text) : [];
        const [first = text, ...rest] = [...held, text];
        this.write(territory, cursor, first);
        if (this.cursor.value?.square !== cursor.square) for (const one of rest) this.typeOne(one);
      }
    });
  }

  /** Where a trace may begin. Squares are claimed while the player thinks, so it is never kept. */
  private traceStarts(territory: Territory, cursor: Cursor): number[] {
    // A wrong letter is as good as untyped, once someone else has claimed its square.
    const last = this.written.findLast(
      (one) => !territory.claimed(one.square) || spells(territory, one),
    );
    const untyped = cursor.entry.squares.find((one) => one > (last?.square ?? -1));
    const before = squaresBefore(cursor);
    return [cursor.square, untyped, this.asked]
      .filter((start) => start !== undefined)
      .filter((start) => before.every((one) => one < start || territory.claimed(one)));
  }

  private write(territory: Territory, cursor: Cursor, text: string): void {
    this.match.outbox.send({ type: "Write", square: cursor.square, text });
    this.written.push({ square: cursor.square, text });
    this.traced.value = [];
    this.place(onward(territory, cursor));
  }

  /** A whole view brings new entries, so the cursor is put down again. */
  private findFooting(): void {
    const territory = this.match.territory.value;
    const was = this.cursor.value;
    const kept = territory && was && cursorAt(territory, was.square, was.entry.down);
    const cursor = kept ?? (territory && nextEntry(territory, null, 1));
    if (!kept) this.rebus.value = null;
    if (!kept || this.match.phase.value === "countdown") {
      this.traced.value = [];
      this.written = [];
    }
    if (cursor) this.place(cursor);
    else this.cursor.value = null;
  }

  private edit(change: (territory: Territory, cursor: Cursor) => void): void {
    const [territory, cursor] = [this.match.territory.value, this.cursor.value];
    if (territory && cursor && this.canWrite.value) change(territory, cursor);
  }

  private steer(where: (territory: Territory, cursor: Cursor) => Cursor | null): void {
    const [territory, from] = [this.match.territory.value, this.cursor.value];
    const cursor = territory && from && where(territory, from);
    if (!cursor) return;
    this.settle();
    this.rebus.value = null;
    this.written = [];
    this.place(cursor);
  }

  private place(cursor: Cursor): void {
    this.cursor.value = cursor;
    this.asked = undefined;
    this.point();
  }

  /** It waits a moment, so that a held arrow key does not use up the allowance of messages. */
  private point(): void {
    this.pointing ||= setTimeout(() => {
      this.pointing = 0;
      this.edit((_, { square, entry }) => {
        this.match.send({ type: "Point", square, down: entry.down });
      });
    }, POINT_MS);
  }
}

function spells(territory: Territory, { square, text }: Letter): boolean {
  return territory.claimed(square) && territory.at(square).text.startsWith(text);
}

function erasable({ team, text, pending, coolsAt }: Square, now: number): boolean {
  return team === null && Boolean(pending ?? text) && coolsAt <= now;
}
