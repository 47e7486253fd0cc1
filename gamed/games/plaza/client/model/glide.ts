/** Turns steps that arrive unevenly into even motion. Times are the host's. */

import { clamp, distance, type Place } from "./iso";

export const TICK_MS = 500;
const SLACK_MS = 130;
const LONGEST_WAIT_MS = 350;
const LONGEST_BACKLOG = 3;
/** How much of a step is taken on trust. The figure is still on the tile that the server has. */
const LEAN = 0.48;
const RECALL_MS = 260;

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
  /** How much of a step is done at its end. */
  stride: number;
}

const gap = (one: Place, other: Place) => Math.hypot(one.x - other.x, one.y - other.y);

/** The way of one avatar or ball. It depends on the time alone, so a hidden tab misses nothing. */
export class Glide {
  /** Where the server has it. */
  target: Stance;
  private legs: Leg[] = [];
  /** The last leg, if it is not the server's: a lean, or the way back from one. */
  private guess?: Leg;

  constructor(private from: Motion) {
    this.target = from;
  }

  step(to: Stance, now: number, beat: number): void {
    const leaning = this.dropGuess(now);
    if (this.legs.length >= LONGEST_BACKLOG) {
      this.from = this.target;
      this.legs = [];
    }
    const start = this.legs.at(-1)?.end ?? (leaning ? now : beat);
    this.legs.push({ to, start, end: Math.max(beat + TICK_MS, start + TICK_MS / 2), stride: 1 });
    this.target = to;
  }

  /** Appears there, once the steps before it are done. Returns when that is. */
  jump(to: Stance, now: number): number {
    const leaning = this.dropGuess(now);
    const start = this.legs.at(-1)?.end ?? now;
    const turning = distance(this.target, to) === 0;
    this.target = to;
    if (leaning && turning) this.stepBack(now);
    else this.legs.push({ to, start, end: start, stride: 1 });
    return start;
  }

  /** Begins a step that is expected in the frame `due` then, at a pace that will end it on time. */
  lean(next: Stance, now: number, due: number): void {
    const from = this.dropGuess(now) ? this.from : this.target;
    const { x, y, z } = this.target;
    const to = {
      x: x + (next.x - x) * LEAN,
      y: y + (next.y - y) * LEAN,
      z: Math.max(z, next.z),
      direction: next.direction,
    };
    const start = this.legs.at(-1)?.end ?? now;
    const whole = Math.max(due + SLACK_MS + TICK_MS - start, TICK_MS);
    const end = start + (whole * gap(from, to)) / gap(from, next);
    this.guess = { to, start, end, stride: LEAN };
    this.legs.push(this.guess);
  }

  /** Takes back a lean. */
  recall(now: number): void {
    if (this.dropGuess(now)) this.stepBack(now);
  }

  /** Whether any of the server's steps is still to be shown. */
  isUnderWay(now: number): boolean {
    return this.legs.some((leg) => leg !== this.guess && leg.end > now);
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
    const { stride = 0 } = from;
    const done = (now - leg.start) / (leg.end - leg.start);
    // Feet stay on the higher tile for as long as they are over it.
    const climb = clamp(to.z > from.z ? done * 2.5 : done * 2.5 - 1.25, 0, 1);
    return {
      x: from.x + (to.x - from.x) * done,
      y: from.y + (to.y - from.y) * done,
      z: from.z + (to.z - from.z) * climb,
      // A step back is taken backwards, which is calmer than turning twice.
      direction: leg.stride === 0 ? from.direction : to.direction,
      stride: stride + (leg.stride - stride) * done,
    };
  }

  private stepBack(now: number): void {
    this.guess = { to: this.target, start: now, end: now + RECALL_MS, stride: 0 };
    this.legs.push(this.guess);
  }

  /** Says whether the guess has moved it off its tile. If so, the next leg starts where it is. */
  private dropGuess(now: number): boolean {
    const shown = this.at(now);
    const { guess } = this;
    this.guess = undefined;
    this.legs = this.legs.filter((leg) => leg !== guess);
    const moved = guess !== undefined && guess.start <= now && gap(shown, this.target) > 0;
    if (moved) this.from = shown;
    return moved;
  }

  private settle(now: number): void {
    for (let leg = this.legs[0]; leg && leg.end <= now; leg = this.legs[0]) {
      this.from = leg.to;
      this.legs.shift();
    }
  }
}
