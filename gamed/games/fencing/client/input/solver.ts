/** Turns what the player does into a cursor and moves. Nothing here waits for the server. */

import { computed, signal, untracked } from "@preact/signals";
import type { Match } from "../model/match";
import type { Entry, Territory } from "../model/territory";
import { keepBookmark, takeBookmark } from "./bookmark";
import { arrow, type Cursor, cursorAt, nextEntry, signOf } from "./cursor";
import { advancing, skipping } from "./settings";
import { type Start, Typist } from "./typist";
import { Writer } from "./writer";

const POINT_MS = 120;
const GRAPHEMES = new Intl.Segmenter();

const tidy = (typed: string) => typed.trim().toUpperCase().normalize();

/** The cursor stays on a square that the player has picked, even a filled one. */
const on = (cursor: Cursor | null): Start | null =>
  cursor && {
    entry: cursor.entry,
    origin: cursor.entry.squares.indexOf(cursor.square),
    pinned: true,
  };

const into = (entry: Entry | undefined): Start | null => (entry ? { entry, origin: 0 } : null);

export class Solver {
  readonly cursor = signal<Cursor | null>(null);
  /** The text of the rebus box, while that is open. */
  readonly rebus = signal<string | null>(null);
  readonly writer: Writer;
  readonly typist: Typist;
  private pointing = 0;

  readonly canWrite = computed(
    () =>
      this.match.team.value !== undefined && this.cursor.value !== null && !this.match.closed.value,
  );

  constructor(readonly match: Match) {
    this.writer = new Writer(match);
    this.typist = new Typist(match, this.writer);
    match.listen((event) => {
      if (event.type === "Board" || !this.cursor.value) this.findFooting();
      this.follow();
    });
    match.now.subscribe(() => untracked(() => this.follow()));
    // The server keeps no cursors, so whoever has just come must be shown this one.
    match.occupants.subscribe(() => this.point());
  }

  /** A second click on the cursor turns it. */
  click(square: number): void {
    this.steer((territory, { square: from, entry }) =>
      on(cursorAt(territory, square, entry.down !== (square === from))),
    );
  }

  choose(entry: Entry): void {
    this.steer(() => into(entry));
  }

  turn(): void {
    this.steer((territory, { square, entry }) => on(cursorAt(territory, square, !entry.down)));
  }

  arrow(down: boolean, step: 1 | -1): void {
    this.steer((territory, cursor) => on(arrow(territory, cursor, down, step)));
  }

  /** A Tab out of habit, just as the cursor has gone on by itself, does not pass a clue. */
  nextEntry(step: 1 | -1): void {
    if (this.typist.catchUp() && step > 0) return;
    this.steer((territory, { entry }) => into(nextEntry(territory, entry, step)));
  }

  toEnd(index: 0 | -1): void {
    this.steer((_, { entry }) => on({ entry, square: entry.squares.at(index) ?? entry.start }));
  }

  togglePencil(): void {
    this.typist.end();
    this.writer.inPencil.value = !this.writer.inPencil.value;
    this.steer((_, cursor) => on(cursor));
  }

  setSkipping(skips: boolean): void {
    skipping.set(skips);
    this.steer((_, { entry }) => into(entry));
  }

  /** Stray punctuation must not cost a miss, so a symbol goes in through the rebus box. */
  type(text: string): void {
    if (this.rebus.value !== null) {
      this.rebus.value += text;
      return;
    }
    const typed = [...GRAPHEMES.segment(text)].map(({ segment }) => tidy(segment));
    for (const letter of typed.filter((one) => /^[\p{L}\p{N}]/u.test(one))) {
      this.edit((territory, cursor) => {
        // The last letter of a word is typed again to mend it.
        const { team, wrong, pending } = territory.at(cursor.square);
        const mendable = team === null && pending === null && (wrong || !this.typist.untyped);
        if (mendable && this.typist.spent) this.steer(() => on(cursor));
        this.typist.type(letter);
      });
    }
  }

  rubOut(): void {
    this.edit((_, cursor) => {
      if (this.typist.undo()) return;
      this.writer.rubOut(cursor.square);
      this.steer(() => on(cursor));
    });
  }

  backspace(): void {
    this.edit((_, { square, entry }) => {
      if (this.rebus.value !== null) {
        this.rebus.value = [...this.rebus.value].slice(0, -1).join("");
      } else if (!this.typist.undo()) {
        const before = entry.squares.findLast((one) => one < square) ?? square;
        const back = this.typist.last ?? (this.writer.erasable(square) ? square : before);
        this.writer.rubOut(back);
        this.steer((territory) => on(cursorAt(territory, back, entry.down)));
      }
    });
  }

  /** Takes the first unclaimed square from the cursor on. */
  reveal(): void {
    this.edit((territory, { square: from, entry }) => {
      const square = entry.squares.find((one) => one >= from && !territory.claimed(one)) ?? from;
      this.steer(() => ({ entry, origin: entry.squares.indexOf(square) + 1, revealed: square }));
      this.match.outbox.send({ type: "Reveal", square });
    });
  }

  /** Writes the letters that are held, and checks the word's notes. */
  check(): void {
    this.edit((_, { entry }) => {
      if (this.rebus.value !== null) this.toggleRebus();
      const confirmed = this.typist.confirm();
      const notes = entry.squares.filter(this.writer.unchecked);
      for (const square of notes) this.match.outbox.send({ type: "Check", square });
      if (notes.length) this.typist.finish();
      else if (!confirmed) this.match.say("This word has no notes to check.");
    });
  }

  /** Opens the rebus box, or writes what is in it. */
  toggleRebus(): void {
    this.edit((_, cursor) => {
      const [text, draft] = [this.rebus.value, this.writer.markIn(cursor.square)];
      this.typist.catchUp();
      // At the end of a word, the box is for the square that was typed last.
      if (text === null && this.typist.last === cursor.square) this.steer(() => on(cursor));
      this.rebus.value = text !== null ? null : draft.length > 1 ? draft : "";
      if (text?.trim()) this.typist.type(tidy(text));
    });
  }

  /** What is in the box stays in its square, in pencil. */
  closeRebus(): void {
    const [text, square] = [tidy(this.rebus.value ?? ""), this.cursor.value?.square];
    this.rebus.value = null;
    if (text && square !== undefined) this.writer.pencil({ square, text });
  }

  /** Letters that the server may not have will come back in pencil. */
  bookmark(): void {
    const [cursor, { match }] = [this.cursor.value, this];
    if (!cursor || match.host.replay) return;
    const held = this.typist.doubt.value?.letters ?? [];
    const boxed = { square: cursor.square, text: tidy(this.rebus.value ?? "") };
    const pencil = new Map(this.writer.marks.value);
    for (const { square, text } of [...match.outbox.letters, ...held, boxed]) {
      if (text) pencil.set(square, text);
    }
    keepBookmark(match.host.room.room, { cursor, pencil: [...pencil] });
  }

  /** A whole view brings new entries, so the cursor is put down again. */
  private findFooting(): void {
    const [territory, was] = [this.match.territory.value, this.cursor.value];
    const again = territory && was && cursorAt(territory, was.square, was.entry.down);
    this.cursor.value = again && signOf(again.entry) === signOf(was.entry) ? again : null;
    if (this.cursor.value) return;
    const { replay, room } = this.match.host;
    const kept = territory && !replay ? takeBookmark(room.room, territory) : null;
    const start = kept ? on(kept.cursor) : territory && into(nextEntry(territory, null, 1));
    this.typist.forget();
    this.rebus.value = null;
    this.writer.inPencil.value = false;
    this.writer.marks.value = new Map(kept?.pencil);
    if (start) this.begin(start);
  }

  /** Moves the cursor along with the typing, and on from a word that the typing has solved. */
  private follow(): void {
    const [territory, cursor] = [this.match.territory.value, this.cursor.value];
    if (!territory || !cursor || this.rebus.value !== null) return;
    const { typist } = this;
    typist.look();
    const done = typist.justFinished && advancing.on.value && territory.solved(cursor.entry);
    const entry = done && nextEntry(territory, cursor.entry, 1);
    if (entry && !territory.solved(entry)) this.begin({ entry, origin: 0, tail: typist.untyped });
    else if (typist.cursor !== cursor.square) this.place(cursor.entry);
  }

  private edit(change: (territory: Territory, cursor: Cursor) => void): void {
    const [territory, cursor] = [this.match.territory.value, this.cursor.value];
    if (!territory || !cursor || !this.canWrite.value) return;
    change(territory, cursor);
    this.follow();
  }

  private steer(where: (territory: Territory, cursor: Cursor) => Start | null): void {
    const [territory, from] = [this.match.territory.value, this.cursor.value];
    const start = territory && from && where(territory, from);
    if (!start) return;
    this.closeRebus();
    this.typist.end();
    this.begin(start);
  }

  private begin(start: Start): void {
    this.typist.begin(start);
    this.place(start.entry);
  }

  private place(entry: Entry): void {
    this.cursor.value = { entry, square: this.typist.cursor ?? entry.start };
    this.point();
  }

  /** It waits a moment, so that a held arrow key does not use up the allowance of messages. */
  private point(): void {
    this.pointing ||= setTimeout(() => {
      this.pointing = 0;
      const cursor = this.cursor.value;
      if (!cursor || !this.canWrite.value) return;
      this.match.send({ type: "Point", square: cursor.square, down: cursor.entry.down });
    }, POINT_MS);
  }
}
