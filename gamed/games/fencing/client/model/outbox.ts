/** Moves that await their answers, which come in order. Meanwhile their letters show as pending. */

import type { Host } from "@gamed/game";
import { type Command, commands, encode } from "../messages.gen";
import type { Territory } from "./territory";

export type Move = Extract<Command, { type: "Write" | "Check" | "Reveal" }>;

export const MOVE_IDS = [commands.Write.id, commands.Check.id, commands.Reveal.id];

export class Outbox {
  private moves: Move[] = [];
  private territory: Territory | null = null;

  constructor(private readonly host: Host) {}

  send(move: Move): void {
    this.moves.push(move);
    this.host.send(encode(move));
    this.show(move.square);
  }

  answered(): void {
    const move = this.moves.shift();
    if (move) this.show(move.square);
  }

  /** Follows the match to its latest whole view. With none, the match is gone. */
  moveTo(territory: Territory | null): void {
    this.territory = territory;
    if (!territory) this.moves = [];
    for (const { square } of this.moves) this.show(square);
  }

  /** After a lost connection no answers will come, so what left no trace is sent again. */
  resend(): void {
    for (const move of this.moves.splice(0)) {
      const state = this.territory?.at(move.square);
      const arrived = move.type === "Write" ? state?.text === move.text : false;
      if (state?.team === null && !arrived) this.send(move);
      else this.show(move.square);
    }
  }

  private show(square: number): void {
    const writes = this.moves.filter((move) => move.type === "Write");
    const pending = writes.findLast((write) => write.square === square)?.text ?? null;
    this.territory?.change(square, { pending });
  }
}
