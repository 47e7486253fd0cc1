/** Turns steps that arrive unevenly into even motion. Times are the host's. */

import { clamp, distance, type Place } from "./iso";

export const TICK_MS = 500;
const SLACK_MS = 130;
const LONGEST_WAIT_MS = 350;
const LONGEST_BACKLOG = 3;

/** A steady beat that trails the server's tick, so that a late step still comes in time. */
export class Beat {
  private last = -LONGEST_WAIT_MS;

  /** When to begin the steps that have just arrived. */
  next(now: number): number {
    const wait = TICK_MS - ((now - this.last + TICK_MS) % TICK_MS);
    const missed = wait > LONGEST_WAIT_MS || now - this.last > 4 * TICK_MS;
    this.last = now + (missed ? SLACK_MS : wait + (SLACK_MS - wait) * 0.05);
    return this.last;
  }
}

export interface Stance extends Place {
  direction: number;
}

export interface Motion extends Stance {
  /** How much of the current step is done; undefined at rest. */
  stride?: number;
}

interface Leg {
  to: Stance;
  start: number;
  end: number;
}

/** The way of one avatar or ball. It depends on the time alone, so a hidden tab misses nothing. */
export class Glide {
  private legs: Leg[] = [];

  constructor(private from: Stance) {}

  /** Where the server has it. */
  get target(): Stance {
    return this.legs.at(-1)?.to ?? this.from;
  }

  step(to: Stance, now: number, beat: number): void {
    this.settle(now);
    if (this.legs.length >= LONGEST_BACKLOG) {
      this.from = this.target;
      this.legs = [];
    }
    const start = this.legs.at(-1)?.end ?? beat;
    this.legs.push({ to, start, end: Math.max(beat + TICK_MS, start + TICK_MS / 2) });
  }

  /** Appears there, once the steps before it are done. Returns when that is. */
  jump(to: Stance, now: number): number {
    this.settle(now);
    const start = this.legs.at(-1)?.end ?? now;
    this.legs.push({ to, start, end: start });
    return start;
  }

  isStepTo(to: Place): boolean {
    return distance(this.target, to) === 1;
  }

  at(now: number): Motion {
    this.settle(now);
    const { from } = this;
    const leg = this.legs[0];
    if (!leg || now < leg.start) return from;
    const { to } = leg;
    const stride = (now - leg.start) / (leg.end - leg.start);
    // Feet stay on the higher tile for as long as they are over it.
    const climb = clamp(to.z > from.z ? stride * 2.5 : stride * 2.5 - 1.25, 0, 1);
    return {
      x: from.x + (to.x - from.x) * stride,
      y: from.y + (to.y - from.y) * stride,
      z: from.z + (to.z - from.z) * climb,
      direction: to.direction,
      stride,
    };
  }

  private settle(now: number): void {
    for (let leg = this.legs[0]; leg && leg.end <= now; leg = this.legs[0]) {
      this.from = leg.to;
      this.legs.shift();
    }
  }
}
