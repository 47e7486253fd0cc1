/**
 * Which way a pilot looks. It changes only by rotations of limited speed, so it cannot flip. Near
 * an asteroid it levels itself and turns about the ground's normal; in open space it turns freely.
 */

import type { Vector } from "../sim/vector";
import { alongSurface, cross, dot, length, moved, scaled, sub, unit, vector } from "../sim/vector";

const STEEPEST = 1.54; // Straight up or down would leave no heading to walk along.
const FASTEST = 5; // Radians a second, when it turns by itself.
const EAGERNESS = 7;
const RESTING_PITCH = -0.08; // An asteroid's horizon is low, and this keeps it in view.
const ARRIVAL_SECONDS = 0.9;

/** The asteroid that is underfoot, or close enough to be down. */
export interface Floor {
  id: number;
  up: Vector;
  standing: boolean;
}

const clamp = (value: number, most: number) => Math.min(Math.max(value, -most), most);
export const angleBetween = (a: Vector, b: Vector) => Math.atan2(length(cross(a, b)), dot(a, b));

/** The part of an angle to make up in this time. */
const eased = (angle: number, seconds: number) =>
  clamp(angle * (1 - Math.exp(-EAGERNESS * seconds)), FASTEST * seconds);

export class Head {
  aim = vector(0, 0, -1);
  /** The top of the picture. */
  top = vector(0, 1, 0);
  private pitch = 0;
  private floor: Floor | null = null;
  private arriving = 0;

  /** Stands level on a floor, heading as near as may be along `way`. */
  place(floor: Floor, way: Vector): void {
    [this.aim, this.top] = [alongSurface(way, floor.up), floor.up];
    [this.pitch, this.floor, this.arriving] = [0, floor, 0];
    this.turn(0, RESTING_PITCH);
  }

  /** In radians. */
  turn(right: number, up: number): void {
    this.rotate(this.upAt(this.pitch), -right);
    const pitch = clamp(this.pitch + up, STEEPEST);
    this.rotate(cross(this.aim, this.top), pitch - this.pitch);
    this.pitch = pitch;
  }

  /** Turns part of the way to a direction. */
  face(way: Vector, seconds: number): void {
    this.swing(this.aim, way, eased(angleBetween(this.aim, way), seconds));
  }

  settle(floor: Floor | null, seconds: number): void {
    const last = this.floor;
    this.floor = floor;
    if (!floor) {
      this.pitch -= eased(this.pitch, seconds);
      return;
    }
    const { up } = floor;
    if (floor.id !== last?.id) this.arriving = ARRIVAL_SECONDS;
    // The whole of this turn, or a walk would curve and the horizon would lag.
    else if (floor.standing && last.standing) this.swing(last.up, up, angleBetween(last.up, up));

    // Most flights end face first, and nobody wants to be left staring at the ground.
    const lifting = floor.standing && this.arriving > 0;
    const lift = lifting ? Math.min(Math.max(-2 * dot(this.aim, up) - 0.5, 0), 1) : 0;
    if (floor.standing) this.arriving -= seconds;
    const rest = this.upAt(RESTING_PITCH);
    this.swing(rest, up, lift * eased(angleBetween(rest, up), seconds));

    // Rolling leaves the aim alone. It fades near the poles, where level has no meaning.
    const [sideways, upright] = [dot(up, cross(this.aim, this.top)), dot(up, this.top)];
    const firmness = (1 - lift) * Math.min(2 * Math.hypot(sideways, upright), 1);
    this.rotate(this.aim, firmness * eased(Math.atan2(sideways, upright), seconds));
    const elevation = Math.asin(clamp(dot(this.aim, up), 1));
    const allowed = clamp(elevation, STEEPEST);
    this.rotate(cross(this.aim, this.top), allowed - elevation);
    this.pitch += eased(allowed - this.pitch, seconds);
  }

  /** Where up would be if the head were pitched so. */
  private upAt(pitch: number): Vector {
    return moved(scaled(this.top, Math.cos(pitch)), this.aim, Math.sin(pitch));
  }

  private swing(from: Vector, to: Vector, angle: number): void {
    this.rotate(cross(from, alongSurface(unit(sub(to, from)), from)), angle);
  }

  private rotate(axis: Vector, angle: number): void {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const turned = (v: Vector) =>
      moved(moved(scaled(v, cos), cross(axis, v), sin), axis, dot(axis, v) * (1 - cos));
    this.aim = unit(turned(this.aim));
    this.top = alongSurface(turned(this.top), this.aim);
  }
}
