/** Tells which letters are still for the word before, when the cursor has gone on by itself. */

import { bare } from "./run";

/** Nobody has read the next clue this soon. */
const READING_MS = 500;
/** Once one letter has run on, so does the rest of its burst. */
const BURST_MS = 1000;
/** The skipped end of the word may be typed this slowly. */
const TAIL_MS = 2000;

export class RunOn {
  private until: number;
  /** Whether every letter has been of the tail, and too quick to be for the new word. */
  private fluent = true;

  constructor(
    private tail: string,
    private lastAt: number,
  ) {
    this.until = lastAt + READING_MS;
  }

  lasts(now: number): boolean {
    return now < this.until;
  }

  /** Says what the letter is, or gives null if it is for the new word. */
  take(letter: string, now: number): "tail" | "surplus" | null {
    const index = this.tail.indexOf(bare(letter));
    if (!this.lasts(now) && !(index === 0 && now - this.lastAt < TAIL_MS)) return null;
    this.tail = this.tail.slice(index + 1);
    this.fluent &&= index >= 0 && now - this.lastAt < READING_MS;
    this.lastAt = now;
    this.until = now + (this.fluent && !this.tail ? READING_MS : BURST_MS);
    return index < 0 ? "surplus" : "tail";
  }
}
