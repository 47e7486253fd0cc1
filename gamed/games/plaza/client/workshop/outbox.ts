/** Sends a builder's changes one after another, at the pace that the room allows. */

import { signal } from "@preact/signals";
import type { Director } from "../director";
import { type Command, commands, type Event } from "../messages.gen";
import { SOUNDS } from "../sounds";

const RETRY_MS = 200;

interface Parcel {
  command: Command;
  /** The parts of one change share it. */
  change: object;
  done?(): void;
}

const outboxes = new WeakMap<Director, Outbox>();

export class Outbox {
  readonly undoable = signal(0);
  private waiting: Parcel[] = [];

  /** It outlasts the bench, so that a long change is finished even if that is put away. */
  static of(director: Director): Outbox {
    const outbox = outboxes.get(director) ?? new Outbox(director);
    outboxes.set(director, outbox);
    return outbox;
  }

  private constructor(private readonly director: Director) {
    this.undoable.value = director.workshop.peek()?.undoable ?? 0;
    director.listeners.add((event) => this.hear(event));
    director.host.onCore((event) => {
      const [first] = this.waiting;
      // What was sent while the connection was down will get no answer.
      if (event.type === "Entered") this.waiting = [];
      if (event.type !== "Refused" || !first) return false;
      if (event.command !== commands[first.command.type].id) return false;
      if (event.reason === "edits_per_tick") {
        setTimeout(() => this.waiting[0] === first && this.sendFirst(), RETRY_MS);
        return true;
      }
      const dropped = event.reason === "cannot_undo" || event.reason === "nothing_to_undo";
      if (dropped) this.undoable.value = Math.max(0, this.undoable.value - 1);
      this.waiting = this.waiting.filter(({ change }) => change !== first.change);
      this.sendFirst();
      // The shell would show it over the tools.
      director.fanfare.notify(event.detail, "warning");
      return true;
    });
  }

  /** A refusal of one part drops the rest. `done` follows the last. */
  send(parts: Command[], done?: () => void): void {
    const idle = this.waiting.length === 0;
    for (const command of parts) {
      this.waiting.push({
        command,
        change: parts,
        done: command === parts.at(-1) ? done : undefined,
      });
    }
    if (idle) this.sendFirst();
  }

  private hear(event: Event): void {
    if (event.type === "Scene") this.undoable.value = event.workshop?.undoable ?? 0;
    if (event.type !== "Edited") return;
    this.undoable.value = event.undoable;
    const sent = this.waiting.shift();
    this.sendFirst();
    if (this.waiting.length === 0) this.director.host.play(SOUNDS.build);
    sent?.done?.();
  }

  private sendFirst(): void {
    const [first] = this.waiting;
    if (first) this.director.send(first.command);
  }
}
