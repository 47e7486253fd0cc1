/** Booleits with the trails that they leave, and the dotted line of one's own flight. */

import { isFatal } from "../model/course";
import type { Moment } from "../model/moment";
import { teamOf } from "../model/teams";
import { length, sub, type Vector } from "../sim/vector";
import { CLIP_SLOTS } from "../sim/world";
import type { Lights } from "./lights";
import { FLAME, GREEN, teamColour, WHITE } from "./palette";

const TRAIL_TICKS = 9;
const WIDTH = 0.42;
const DOT_TICKS = 4;

export class Trails {
  /** By booleit, the newest place first. A trail fades for a while after its booleit has gone. */
  private readonly trails = new Map<number, { pos: Vector; tick: number }[]>();

  /** One's own booleits start at the eye, where a trail would be a dot, so it starts at `muzzle`. */
  show({ world, shot }: Moment, lights: Lights, muzzle: Vector): void {
    const { tick } = world;
    for (const [id, { pos }] of world.booleits) {
      const fresh = shooterOf(id) === shot.inside && length(sub(pos, shot.eye)) < 20;
      const trail = this.trails.get(id) ?? (fresh ? [{ pos: muzzle, tick }] : []);
      // The newest place follows the booleit, and is left behind once a tick.
      if (tick - (trail[1]?.tick ?? -Infinity) < 1) trail.shift();
      this.trails.set(id, [{ pos, tick }, ...trail]);
      lights.glow(pos, 1.3, tintOf(id), 2);
    }
    for (const [id, trail] of this.trails) {
      const left = (point: { tick: number }) => 1 - Math.abs(tick - point.tick) / TRAIL_TICKS;
      const points = trail.filter((point) => left(point) > 0);
      if (points.length) this.trails.set(id, points);
      else this.trails.delete(id);
      const width = (point: (typeof points)[number]) =>
        Math.min(WIDTH * left(point), 0.03 * length(sub(point.pos, shot.eye)));
      for (const [place, head] of points.entries()) {
        const tail = points[place + 1];
        if (!tail) break;
        lights.streak(head.pos, width(head), tail.pos, width(tail), tintOf(id), 1.7 * left(head));
      }
    }
  }
}

const shooterOf = (id: number) => Math.floor(id / CLIP_SLOTS);
const tintOf = (id: number) => teamColour(teamOf(shooterOf(id)));

export function showCourse({ course, shot }: Moment, lights: Lights): void {
  if (!course?.begun) return;
  const tint = isFatal(course) ? FLAME : course.end === "rock" ? GREEN : WHITE;
  for (const [step, pos] of course.path.entries()) {
    const far = length(sub(pos, shot.eye));
    if ((course.from + step) % DOT_TICKS || far < 4) continue;
    lights.glow(pos, 0.1 + far * 0.008, tint, Math.min(far / 20, 0.7));
  }
}
