/** The tick to show. It runs ahead of the frames, by enough for inputs to reach theirs in time. */

import { TICK_RATE } from "../sim/world";

const TICK_MS = 1000 / TICK_RATE;
const FIRST_LEAD = 3;
const MOST_LEAD = 14;
const ARRIVALS_KEPT = 20;
const ACKS_JUDGED = 10;
const SLEW = 0.2; // How much faster or slower than real time it may run.
const JUMP_TICKS = 5; // Past this it is set at once.

export class Clock {
  lead: number;
  private arrivals: number[] = [];
  private acks: number[] = [];
  private offset: number | null = null;
  private readAt = 0;
  private trustedFrom = 0;

  /** A spectator sends nothing, and so needs no lead. */
  constructor(steering: boolean) {
    this.lead = steering ? FIRST_LEAD : 0;
  }

  frameArrived(tick: number, ms: number): void {
    this.arrivals = [...this.arrivals.slice(1 - ARRIVALS_KEPT), tick - ms / TICK_MS];
  }

  /** `ack` is by how many ticks the newest input was early for the frame of `tick`. */
  acknowledged(tick: number, ack: number): void {
    if (tick < this.trustedFrom || this.acks.push(ack) < ACKS_JUDGED) return;
    const worst = Math.min(...this.acks.splice(0));
    const change = worst < 0 ? Math.min(-worst, 3) : worst > 0 ? -Math.max(worst - 1, 0.1) : 0;
    this.lead = Math.min(Math.max(this.lead + change, 0), MOST_LEAD);
  }

  /** Acks say nothing about the link until the frame of this tick. */
  distrustUntil(tick: number): void {
    this.acks = [];
    this.trustedFrom = Math.max(this.trustedFrom, tick);
  }

  read(ms: number): number {
    // The frame that came soonest was the least delayed.
    const gap = Math.max(...this.arrivals) + this.lead - (this.offset ?? 0);
    const most = (SLEW * Math.max(ms - this.readAt, 0)) / TICK_MS;
    const jump = this.offset === null || Math.abs(gap) > JUMP_TICKS;
    this.offset = (this.offset ?? 0) + (jump ? gap : Math.min(Math.max(gap, -most), most));
    this.readAt = ms;
    const tick = this.offset + ms / TICK_MS;
    if (Math.abs(gap) > 0.5) this.distrustUntil(tick + 1);
    return tick;
  }
}
