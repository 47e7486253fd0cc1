/** Moves that await their answers, which come in order. Meanwhile their letters show as pending. */

import type { Host } from "@gamed/game";
import { signal } from "@preact/signals";
import { type Command, commands, encode } from "../messages.gen";
import type { Territory } from "./territory";

export type Move = Extract<Command, { type: "Write" | "Check" | "Reveal" }>;

type Write = Extract<Move, { type: "Write" }>;

export const MOVE_IDS = [commands.Write.id, commands.Check.id, commands.Reveal.id];

/** A backlog goes at this many moves a second, since a faster connection is closed. */
const BACKLOG_RATE = 30;

export class Outbox {
  /** Since when an answer has been awaited, on the host's clock. */
  readonly waitingSince = signal(Infinity);
  /** Hears of each letter that the server would not take. */
  onRefusal: (write: Write) => void = () => {};
  private sent: Move[] = [];
  /** Moves that met a paused match. */
  private postponed: Move[] = [];
  private backlog: Move[] = [];
  private pacing = 0;
  private territory: Territory | null = null;

  constructor(private readonly host: Host) {}

  get letters(): Write[] {
    return this.moves.filter((move) => move.type === "Write");
  }

  send(move: Move): void {
    if (this.backlog.length) this.backlog.push(move);
    else this.transmit(move);
    this.show(move);
  }

  answered(): void {
    const move = this.sent.shift();
    this.waitingSince.value = Infinity;
    if (move) this.show(move);
  }

  refused(reason: string): void {
    const [move] = this.sent;
    if (move && reason === "paused") this.postponed.push(move);
    else if (move?.type === "Write") this.onRefusal(move);
    this.answered();
  }

  /** Follows the match to its latest whole view. With none, the match is gone. */
  moveTo(territory: Territory | null): void {
    this.territory = territory;
    if (!territory) {
      [this.postponed, this.sent, this.backlog] = [[], [], []];
      this.waitingSince.value = Infinity;
    }
    for (const move of this.moves) this.show(move);
  }

  /** After a lost connection no answers will come, so what left no trace is sent again. */
  resend(): void {
    this.postponed.push(...this.sent.splice(0));
    this.goOn();
  }

  /** Sends what was postponed, except letters that have since been changed or rubbed out. */
  goOn(): void {
    const moves = [...this.postponed.splice(0), ...this.backlog];
    const writes = moves.filter((move) => move.type === "Write");
    const lastWrites = new Map(writes.map((write) => [write.square, moves.indexOf(write)]));
    this.backlog = moves.filter((move, index) => {
      const state = this.territory?.at(move.square);
      const arrived = move.type === "Write" && state?.text === move.text;
      const outdated = move.type !== "Reveal" && index < (lastWrites.get(move.square) ?? 0);
      return state?.team === null && !arrived && !outdated;
    });
    this.waitingSince.value = Infinity;
    this.drain();
    for (const move of moves) this.show(move);
  }

  private get moves(): Move[] {
    return [...this.postponed, ...this.sent, ...this.backlog];
  }

  private drain(): void {
    clearTimeout(this.pacing);
    for (const move of this.backlog.splice(0, BACKLOG_RATE)) this.transmit(move);
    if (this.backlog.length) this.pacing = setTimeout(() => this.drain(), 1000);
  }

  private transmit(move: Move): void {
    this.sent.push(move);
    this.host.send(encode(move));
  }

  private show({ square }: Move): void {
    const pending = this.letters.findLast((write) => write.square === square)?.text ?? null;
    this.territory?.change(square, { pending });
    if (!this.moves.length) return;
    this.waitingSince.value = Math.min(this.waitingSince.peek(), this.host.now());
  }
}
