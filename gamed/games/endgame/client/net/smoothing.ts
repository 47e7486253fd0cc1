/** Hides corrections: what is drawn starts where it was, and slides to where it should be. */

import { add, between, length, scaled, sub, unit, type Vector, ZERO } from "../sim/vector";
import { type Body, copyOf, DT, type World } from "../sim/world";

const SETTLE_MS = 120;
const TELEPORT = 12; // A longer jump is no error of ours, and is shown as it is.

const smoothed = (world: World): Body[] => [...world.pilots, ...world.rocks];

export class Smoothing {
  private errors: Vector[] = [];
  private fadedAt = 0;

  /** The two are guesses at one moment, from before and after a frame. */
  correct(before: World, after: World, ms: number): void {
    this.fade(ms);
    const old = smoothed(before);
    this.errors = smoothed(after).map(({ pos }, place) => {
      const error = add(this.errors[place] ?? ZERO, sub(old[place]?.pos ?? pos, pos));
      const reborn = before.pilots[place]?.alive === false;
      return reborn || length(error) > TELEPORT ? ZERO : error;
    });
  }

  apply(world: World, ms: number): World {
    this.fade(ms);
    for (const [place, body] of smoothed(world).entries()) {
      body.pos = add(body.pos, this.errors[place] ?? ZERO);
    }
    return world;
  }

  private fade(ms: number): void {
    const left = Math.exp(-Math.max(ms - this.fadedAt, 0) / SETTLE_MS);
    this.errors = this.errors.map((error) => scaled(error, left));
    this.fadedAt = ms;
  }
}

/** A moment between two ticks. All but positions is as in the later one. */
export function blend(from: World, to: World, share: number): World {
  const world = copyOf(to);
  world.tick = from.tick + share;
  world.fire = from.fire + (to.fire - from.fire) * share;
  const starts = smoothed(from);
  for (const [place, body] of smoothed(world).entries()) {
    body.pos = between(starts[place]?.pos ?? body.pos, body.pos, share);
  }
  for (const [number, pilot] of world.pilots.entries()) {
    const was = from.pilots[number];
    if (was?.ground === pilot.ground) pilot.up = unit(between(was.up, pilot.up, share));
  }
  // These fly straight within a tick, and a new booleit has no earlier place to start from.
  for (const body of [...world.pickups.values(), ...world.booleits.values()]) {
    body.pos = sub(body.pos, scaled(body.vel, (1 - share) * DT));
  }
  return world;
}
