/** Sends a builder's changes one after another, at the pace that the room allows. */

import type { Refused } from "@gamed/messages.gen";
import { signal } from "@preact/signals";
import type { Director } from "../director";
import { type Command, commands, type Event } from "../messages.gen";
import { SOUNDS } from "../sounds";
import { receiptFor } from "./receipts";
import { inPlainWords } from "./warnings";

const RETRY_MS = 200;

/** A command, or what makes it when its turn comes, from the room as it is by then. */
type Part = Command | (() => Command | undefined);

interface Change {
  parts: Part[];
  done?(): void;
  /** Says whether it has dealt with the refusal. */
  refused?(reason: string): boolean;
}

export class Outbox {
  readonly undoable = signal(0);
  private readonly waiting: Change[] = [];
  private sent?: { command: Command; arrived(): boolean };
  private resuming = false;
  private retry?: number;

  constructor(private readonly director: Director) {
    this.undoable.value = director.workshop.peek()?.undoable ?? 0;
    director.listeners.add((event) => this.hear(event));
    director.host.onCore((event) => {
      if (event.type === "Entered") this.resuming = true;
      return event.type === "Refused" && this.hearRefusal(event);
    });
  }

  get busy(): boolean {
    return this.waiting.length > 0;
  }

  /** A refusal of one part drops the rest. `done` follows the last. */
  send(parts: Part[], done?: Change["done"], refused?: Change["refused"]): void {
    if (parts.length > 0) this.waiting.push({ parts: [...parts], done, refused });
    this.sendNext();
  }

  private hear(event: Event): void {
    if (event.type === "Edited") {
      this.undoable.value = event.undoable;
      this.finishPart();
    } else if (event.type === "Scene") {
      this.undoable.value = event.workshop?.undoable ?? 0;
      if (this.resuming) this.resume();
    }
  }

  /** What was sent as the connection went down gets no answer, but the room shows its fate. */
  private resume(): void {
    this.resuming = false;
    clearTimeout(this.retry);
    if (!this.sent) this.sendNext();
    else if (this.sent.arrived()) this.finishPart();
    else this.director.send(this.sent.command);
  }

  private hearRefusal({ command, reason, detail }: Refused): boolean {
    const { sent, director } = this;
    if (!sent || command !== commands[sent.command.type].id) return false;
    if (reason === "edits_per_tick") {
      this.retry = setTimeout(() => director.send(sent.command), RETRY_MS);
      return true;
    }
    this.sent = undefined;
    // The shell would show it over the tools.
    if (!this.waiting.shift()?.refused?.(reason)) {
      director.fanfare.notify(inPlainWords(reason, detail, director.room?.kinds ?? []), "warning");
    }
    this.sendNext();
    return true;
  }

  private finishPart(): void {
    this.sent = undefined;
    if (this.waiting[0]?.parts.length === 0) this.waiting.shift()?.done?.();
    this.sendNext();
    if (!this.busy) this.director.host.play(SOUNDS.build);
  }

  private sendNext(): void {
    while (this.busy && !this.sent && !this.resuming) {
      const part = this.waiting[0]?.parts.shift();
      const command = typeof part === "function" ? part() : part;
      if (command) {
        this.sent = { command, arrived: receiptFor(command, this.director, this.undoable) };
        this.director.send(command);
      } else this.waiting.shift();
    }
  }
}
