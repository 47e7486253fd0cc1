/** Puts letters in squares: in ink, which goes to the server, or in pencil, which never does. */

import { computed, signal } from "@preact/signals";
import type { Match } from "../model/match";
import type { Square } from "../model/territory";
import type { Letter } from "./run";

export class Writer {
  readonly inPencil = signal(false);
  readonly marks = signal<ReadonlyMap<number, string>>(new Map());
  readonly takesNotes = computed(
    () => this.match.phase.value === "playing" && !this.match.board.value?.rules.autocheck,
  );

  constructor(private readonly match: Match) {
    match.outbox.onRefusal = (letter) => this.pencil(letter);
  }

  write(letter: Letter): void {
    if (this.inPencil.value) this.pencil(letter);
    else if (!this.answerIn(letter.square)) this.ink(letter);
  }

  /** With no text, it rubs the mark out. */
  pencil({ square, text }: Letter): void {
    if ((this.marks.value.get(square) ?? "") === text) return;
    const marks = new Map(this.marks.value);
    if (text) marks.set(square, text);
    else marks.delete(square);
    this.marks.value = marks;
  }

  /** The pencil mark, unless ink has made it idle. */
  markIn(square: number): string {
    const [mark, state] = [this.marks.value.get(square), this.at(square)];
    return mark && state?.team === null && mark !== (state.pending ?? state.text) ? mark : "";
  }

  readonly answerIn = (square: number): string => {
    const state = this.at(square);
    return state && state.team !== null ? state.text : "";
  };

  /** The answer, or else a letter that may yet prove to be it. */
  readonly letterIn = (square: number): string => {
    const state = this.at(square);
    if (!state || state.team !== null) return state?.text ?? "";
    const note = this.takesNotes.value && !state.wrong ? state.text : "";
    return (this.inPencil.value && this.markIn(square)) || (state.pending ?? note);
  };

  /** Whether it holds a note that is not known to be right or wrong. */
  readonly unchecked = (square: number): boolean => {
    const state = this.at(square);
    if (state?.team !== null) return false;
    if (state.pending === null) return state.text !== "" && !state.wrong;
    return state.pending !== "" && this.takesNotes.value;
  };

  erasable(square: number): boolean {
    const state = this.at(square);
    if (state?.team !== null) return false;
    const inked = Boolean(state.pending ?? state.text) && state.coolsAt <= this.match.host.now();
    return inked || this.markIn(square) !== "";
  }

  rubOut(square: number): void {
    if (this.markIn(square)) this.pencil({ square, text: "" });
    else if (this.erasable(square)) this.ink({ square, text: "" });
  }

  private ink({ square, text }: Letter): void {
    this.pencil({ square, text: "" });
    this.match.outbox.send({ type: "Write", square, text });
  }

  private at(square: number): Square | undefined {
    return this.match.territory.value?.at(square);
  }
}
