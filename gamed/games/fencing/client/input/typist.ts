/** Typing along an entry as time passes: when held letters go in, and when the word is done. */

import { signal } from "@preact/signals";
import type { Match } from "../model/match";
import type { Entry } from "../model/territory";
import { type Letter, Run } from "./run";
import { RunOn } from "./run-on";
import { skipping, typesWholeWords } from "./settings";
import type { Writer } from "./writer";

const PAUSE_MS = 1000;
/** For someone who is known to type over filled squares, a pause means less. */
const LONG_PAUSE_MS = 4000;
/** A word that is claimed later than this after its typing does not move the cursor on. */
const ADVANCE_MS = 2000;

const SURPLUS = "Letters past the end of the word were left out.";

export interface Start {
  entry: Entry;
  /** The place in the entry. */
  origin: number;
  /** Whether the cursor stays there even if it is filled. */
  pinned?: boolean;
  /** A square that has just been revealed. */
  revealed?: number;
  /** When the cursor has come by itself, the untyped end of the word before. */
  tail?: string;
}

/** Letters that are shown but not written, since they may be going `over` filled squares. */
export interface Doubt {
  letters: Letter[];
  over: number[];
  /** Whether they will wait until the solver says so. */
  stuck: boolean;
}

export class Typist {
  readonly doubt = signal<Doubt | null>(null);
  private finishedAt = -Infinity;
  private run: Run | null = null;
  private pausesAt = Infinity;
  private runOn: RunOn | null = null;

  constructor(
    private readonly match: Match,
    private readonly writer: Writer,
  ) {}

  get cursor(): number | undefined {
    return this.run?.cursor;
  }

  get last(): number | undefined {
    return this.run?.last;
  }

  get untyped(): string {
    return this.run?.tail ?? "";
  }

  /** A claim may show that the last letter began a rebus, whose rest may be coming. */
  get justFinished(): boolean {
    return this.now - this.finishedAt < ADVANCE_MS && !this.run?.inMidRebus;
  }

  /** Whether typing stopped at the end of the word a while ago. */
  get spent(): boolean {
    return this.pausesAt === Infinity && !this.doubt.value && this.cursor === this.last;
  }

  finish(): void {
    this.finishedAt = this.now;
  }

  begin({ entry, origin, pinned = false, revealed, tail }: Start): void {
    const { answerIn, letterIn } = this.writer;
    const skips = skipping.on.value;
    // Whoever starts on a letter, or in a word that is full of them, means to type over it.
    const ahead = entry.squares.slice(origin, pinned ? origin + 1 : undefined);
    const mends = ahead.every(letterIn) && !ahead.every(answerIn);
    const textOf = skips && !mends ? letterIn : answerIn;
    const { squares } = entry;
    const starts = [...squares.keys()].filter(
      (place) => place !== origin && (place === 0 || squares[place] === revealed),
    );
    this.run = new Run({ squares, textOf, skips, origin, pinned, starts }, this.now);
    this.runOn = tail === undefined ? null : new RunOn(tail, this.now);
    this.finishedAt = -Infinity;
    this.pausesAt = Infinity;
    this.show();
  }

  /** Held letters go in if they finish the word, and else are left in pencil. */
  end(): void {
    const { run } = this;
    if (run?.settles) this.confirm();
    const left = run?.held.filter(({ square }) => !this.writer.answerIn(square)) ?? [];
    for (const letter of left) this.writer.pencil(letter);
    if (left.length) this.match.say("Letters in doubt were left in pencil.");
    this.forget();
  }

  forget(): void {
    this.run = null;
    this.show();
  }

  type(text: string): void {
    const { run } = this;
    if (!run) return;
    const late = this.runOn?.take(text, this.now);
    if (late === "surplus") this.match.say(SURPLUS);
    if (late) return;
    this.runOn = null;
    this.look();
    const letters = run.type(text);
    if (letters) this.write(run, letters);
    else this.explainStray(run);
    if (run.typedWhole && !typesWholeWords.value) {
      typesWholeWords.value = true;
      this.match.say("Typing whole words? Turn skipping off in settings.");
    }
    this.pausesAt = this.now + (letters && typesWholeWords.value ? LONG_PAUSE_MS : PAUSE_MS);
    this.show();
  }

  /** Writes the held letters where they are shown. Returns whether there were any. */
  confirm(): boolean {
    const { run } = this;
    if (!run?.held.length) return false;
    this.write(run, run.settle());
    this.show();
    return true;
  }

  undo(): boolean {
    const undone = this.run?.undo() ?? false;
    this.show();
    return undone;
  }

  /** Returns whether the cursor has only just come by itself, and ends that moment. */
  catchUp(): boolean {
    const behind = this.runOn?.lasts(this.now) ?? false;
    this.runOn = null;
    return behind;
  }

  /** Takes note of new claims, and of a pause. */
  look(): void {
    this.run?.look(this.now);
    if (this.now < this.pausesAt) return;
    this.pausesAt = Infinity;
    this.run?.pause();
    if (this.run?.settles) this.confirm();
    this.show();
  }

  private get now(): number {
    return this.match.host.now();
  }

  private write(run: Run, letters: Letter[]): void {
    for (const letter of letters) this.writer.write(letter);
    this.finishedAt = run.finished ? this.now : -Infinity;
  }

  private explainStray(run: Run): void {
    const answer = run.cursor !== run.last && this.writer.answerIn(run.cursor);
    this.match.say(answer ? `That square is ${answer} already.` : SURPLUS);
  }

  private show(): void {
    const { run } = this;
    const stuck = this.pausesAt === Infinity;
    this.doubt.value = run?.held.length ? { letters: run.held, over: run.doubted, stuck } : null;
  }
}
