/**
 * The letters that are typed along one entry, and the squares that they are meant for.
 *
 * The plain reading is that each letter goes in the cursor's square. But letters that also spell
 * squares which the cursor has skipped may be going over those, so every reading that fits is
 * kept, and a letter is given out only when all of them agree on its square. The terminal client
 * has the same in `run.py`.
 */

/** A square that is filled during the typing, or this long before it, may go unnoticed. */
const UNNOTICED_MS = 2000;
const MOST_READINGS = 64;

export interface Letter {
  square: number;
  text: string;
}

/** Places are indexes into the run's squares. */
interface Reading {
  /** The first place that it has not passed. */
  next: number;
  /** What was typed for the place before that. */
  spelt: string;
  /** Its letters for empty squares that have not been given out. */
  held: Letter[];
  /** The filled squares that it has typed over. */
  over: number[];
  plain: boolean;
  /** Whether it starts by typing over a filled square. */
  pinned: boolean;
  /** Whether a pause is no reason to give it up. */
  firm: boolean;
}

export interface Course {
  squares: number[];
  /** What a square holds, or "" if it is there to be typed in. */
  textOf: (square: number) => string;
  skips: boolean;
  /** The place where the cursor was put. */
  origin: number;
  /** Whether the cursor stays there even if it is filled. */
  pinned: boolean;
  /** Other places where typing may start, if they are filled. */
  starts: number[];
}

export const bare = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "");
/** In a tournament it stands for a letter that the team has not earned, and so may be any. */
export const VEIL = "\u2022";
const spells = (text: string, typed: string) =>
  bare(text).startsWith(bare(typed)) || (text === VEIL && typed.length === 1);

export class Run {
  /** The plain one is first, and then those that have typed over most. */
  private readings: Reading[];
  /** The readings before each key that is still held. */
  private history: Reading[][] = [];
  private readonly texts: string[];
  /** When each place was filled. It is undefined for those that were filled from the start. */
  private readonly filledAt: (number | undefined)[];
  /** After a letter that fits nowhere, the next ones are out of step. */
  private astray = false;
  private begunAt: number | undefined;

  constructor(
    private readonly course: Course,
    private now: number,
  ) {
    const { squares, textOf, origin, pinned, starts } = course;
    this.texts = squares.map(textOf);
    this.filledAt = this.texts.map((text) => (text ? undefined : now));
    const blank = { spelt: "", held: [], over: [], firm: false };
    this.readings = [
      { ...blank, next: origin, plain: true, pinned: pinned && Boolean(this.texts[origin]) },
      ...starts.map((next) => ({ ...blank, next, plain: false, pinned: true })),
    ];
  }

  get cursor(): number {
    const { next, plain, pinned } = this.shown;
    const { squares, skips } = this.course;
    const place = skips && plain && !pinned ? this.emptyFrom(next) : next;
    return (squares[place] ?? squares[Math.max(0, next - 1)]) as number;
  }

  /** The square of the latest letter. */
  get last(): number | undefined {
    return this.begun ? this.course.squares[this.shown.next - 1] : undefined;
  }

  get held(): Letter[] {
    return this.shown.held;
  }

  /** The filled squares that the held letters may be going over. */
  get doubted(): number[] {
    return this.held.length ? [...new Set(this.readings.flatMap(({ over }) => over))] : [];
  }

  /** The letters of the skipped end of a finished word, which may yet be typed. */
  get tail(): string {
    return bare(this.texts.slice(Math.min(...this.readings.map(({ next }) => next))).join(""));
  }

  /** Whether the word was typed in full, although the cursor skips. */
  get typedWhole(): boolean {
    const { squares, skips } = this.course;
    const old = squares.filter((_, place) => this.isOld(place));
    const { plain, over, next } = this.shown;
    const wentOver = old.length > 0 && old.every((square) => over.includes(square));
    return skips && !plain && wentOver && next === squares.length;
  }

  /** Whether the solver has come to the end of the word, and knows it. */
  get finished(): boolean {
    const { next, plain } = this.shown;
    const passed = (text: string, place: number) =>
      place < next || (plain && this.course.skips && text && !this.isNews(place));
    return (
      this.begun && this.readings.every(({ held }) => !held.length) && this.texts.every(passed)
    );
  }

  get inMidRebus(): boolean {
    return this.readings.some((one) => this.inRebus(one));
  }

  /** Whether the held letters may be taken as they are shown, when no more come. */
  get settles(): boolean {
    const { next, plain } = this.shown;
    const firm = this.inMidRebus || this.readings.some((one) => one.firm);
    return plain && !firm && this.emptyFrom(next) === this.texts.length;
  }

  /** Takes note of squares that have been filled. Once typing has begun, none is emptied. */
  look(now: number): void {
    this.now = now;
    for (const [place, square] of this.course.squares.entries()) {
      const [was, text] = [this.texts[place], this.course.textOf(square)];
      if (!was && text) this.filledAt[place] = now;
      if (text || !this.begun) this.texts[place] = text;
    }
  }

  /** Gives the letters that are now certain, or null if the text fits nowhere. */
  type(text: string): Letter[] | null {
    const found = this.astray ? [] : this.readings.flatMap((one) => this.extend(one, text));
    if (!found.length) {
      this.astray = true;
      if (this.held.length) this.readings = this.readings.map((one) => ({ ...one, firm: true }));
      return null;
    }
    found.sort((a, b) => Number(b.plain) - Number(a.plain) || b.over.length - a.over.length);
    this.history.push(this.readings);
    this.readings = found.slice(0, MOST_READINGS);
    this.begunAt ??= this.now;
    const agreed = this.held.filter(({ square, text }) =>
      this.readings.every(({ held }) => held.some((l) => l.square === square && l.text === text)),
    );
    return this.giveOut(agreed);
  }

  /** After a pause the solver has seen where the cursor is, and must see any letter that waits. */
  pause(): void {
    this.astray = false;
    const waiting = this.readings.find(({ plain, held }) => plain || held.length);
    if (waiting) this.readings = [waiting, ...this.readings.filter((one) => one !== waiting)];
  }

  /** Gives the held letters as they are shown, and forgets the other readings. */
  settle(): Letter[] {
    this.readings = [this.shown];
    return this.giveOut(this.held);
  }

  /** Takes back the latest key, if it is still held. */
  undo(): boolean {
    const before = this.history.pop();
    if (before) this.readings = before;
    this.astray = false;
    return Boolean(before);
  }

  private get begun(): boolean {
    return this.begunAt !== undefined;
  }

  private get shown(): Reading {
    return this.readings[0] as Reading;
  }

  private giveOut(letters: Letter[]): Letter[] {
    const given = new Set(letters.map(({ square }) => square));
    this.readings = this.readings.map((one) => ({
      ...one,
      held: one.held.filter(({ square }) => !given.has(square)),
    }));
    if (letters.length || !this.held.length) this.history = [];
    return letters;
  }

  /** The readings that follow from one, when the text is typed. */
  private extend(from: Reading, text: string): Reading[] {
    const { squares, skips } = this.course;
    const found: Reading[] = [];
    if (this.inRebus(from) && spells(this.texts[from.next - 1] ?? "", from.spelt + text)) {
      found.push({ ...from, spelt: from.spelt + text, plain: false, firm: true });
    }
    const empty = this.emptyFrom(from.next);
    const maySkip = skips && !from.pinned && this.isSeam(from.next);
    for (let place = from.next; place <= (maySkip ? empty : from.next); place++) {
      const square = squares[place];
      if (square === undefined || (place > from.next && !this.isSeam(place))) continue;
      const moved = { ...from, next: place + 1, spelt: text, pinned: false };
      if (place === empty) {
        if (from.plain || !from.pinned) {
          found.push({ ...moved, held: [...from.held, { square, text }] });
        }
      } else if (spells(this.texts[place] ?? "", text)) {
        const [plain, firm] = [from.plain && !maySkip, from.firm || this.isNews(place)];
        found.push({ ...moved, over: [...from.over, square], plain, firm });
      }
    }
    return found;
  }

  private emptyFrom(start: number): number {
    const place = this.texts.indexOf("", start);
    return place < 0 ? this.texts.length : place;
  }

  private isOld(place: number): boolean {
    return Boolean(this.texts[place]) && this.filledAt[place] === undefined;
  }

  private isNews(place: number): boolean {
    return (this.begunAt ?? this.now) - (this.filledAt[place] ?? -Infinity) < UNNOTICED_MS;
  }

  /** A row of squares that were filled from the start is typed over whole, or else skipped. */
  private isSeam(place: number): boolean {
    const { origin, pinned } = this.course;
    const inRow = this.isOld(place - 1) && this.isOld(place);
    return !inRow || place === origin || (pinned && place === origin + 1);
  }

  /** Whether its last square holds more than has been typed of it. */
  private inRebus({ next, spelt }: Reading): boolean {
    const text = this.texts[next - 1] ?? "";
    return spelt !== "" && text.length > spelt.length && bare(text) !== bare(spelt);
  }
}
