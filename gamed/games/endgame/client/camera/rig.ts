/** Where the camera is: in the player's helmet, where they died, behind a pilot, or over it all. */

import { signal } from "@preact/signals";
import type { Match } from "../model/match";
import { calm } from "../model/preferences";
import type { Vector } from "../sim/vector";
import { between, cross, dot, length, moved, scaled, sub, unit, vector, ZERO } from "../sim/vector";
import type { Pilot, World } from "../sim/world";
import { type Floor, Head } from "./head";

const FOV = 1.3;
const NARROWEST_FOV = 0.45;
const NARROWEST_ASPECT = 0.7; // A narrower picture sees more above and below, not less to each side.
const FLOOR_WITHIN = 5;
const ORBIT_SPEED = 0.04;

export interface Shot {
  eye: Vector;
  aim: Vector;
  top: Vector;
  /** From the bottom of the picture to its top, in radians. */
  fov: number;
  /** The pilot whose eyes these are. */
  inside: number | null;
}

export class Rig {
  readonly head = new Head();
  /** Whom a spectator follows, or null for the overview. */
  readonly followed = signal<number | null>(null);

  private orbit = { around: 0.6, above: 0.3, zoom: 1 };
  private last: Shot = { eye: ZERO, aim: ZERO, top: ZERO, fov: FOV, inside: null };
  /** The pilot that the head was last placed for, while they live. */
  private placed: number | null = null;

  /** On a device that is not `able` to play, even someone with a seat only watches. */
  constructor(
    private readonly match: Match,
    private readonly able: boolean,
  ) {
    match.listen((event) => {
      if (event.type === "Arena" && event.frame.tick === 0) this.placed = null;
    });
  }

  get piloting(): boolean {
    return this.able && this.match.playing && this.match.me.value !== null;
  }

  /** The pilot whom the camera is with. */
  get subject(): number | null {
    if (this.piloting) return this.match.me.value;
    return this.match.playing ? this.followed.value : null;
  }

  turn(right: number, up: number): void {
    if (this.last.inside !== null) this.head.turn(right, up);
    if (this.subject !== null) return;
    this.orbit.around -= right;
    this.orbit.above = Math.min(Math.max(this.orbit.above - up, -1.4), 1.4);
  }

  zoom(steps: number): void {
    this.orbit.zoom = Math.min(Math.max(this.orbit.zoom * 0.9 ** steps, 0.4), 1.5);
  }

  /** The overview circles slowly by itself. */
  drift(seconds: number): void {
    if (!calm.matches && this.subject === null) this.orbit.around += ORBIT_SPEED * seconds;
  }

  shoot(world: World, seconds: number, aspect: number): Shot {
    const { subject } = this;
    const pilot = world.pilots[subject ?? -1];
    if (subject === null || !pilot) this.last = this.overview(world, aspect);
    else if (pilot.alive) this.last = this.alongside(world, pilot, seconds);
    else this.last = this.afterDeath(world, pilot, subject, seconds);
    this.placed = pilot?.alive ? subject : null;
    if (!pilot || aspect >= NARROWEST_ASPECT) return this.last;
    const fov = 2 * Math.atan((Math.tan(this.last.fov / 2) * NARROWEST_ASPECT) / aspect);
    return { ...this.last, fov };
  }

  private alongside(world: World, pilot: Pilot, seconds: number): Shot {
    const { head, piloting, subject } = this;
    const floor = floorOf(world, pilot);
    if (floor && this.placed !== subject) head.place(floor, scaled(pilot.pos, -1));
    // Behind someone who looks up is the ground, so a follower keeps nearer to level.
    const way = floor
      ? moved(pilot.aim, floor.up, -0.7 * dot(pilot.aim, floor.up) - 0.2)
      : pilot.aim;
    if (!piloting) head.face(unit(way), seconds / 3);
    head.settle(floor, seconds);
    const { aim, top } = head;
    if (piloting) return { eye: pilot.pos, aim, top, fov: FOV, inside: subject };
    const reach = world.laws.pilotRadius * this.orbit.zoom;
    const behind = moved(moved(pilot.pos, aim, -5 * reach), top, 2 * reach);
    const eye = clear(world, behind);
    // The ground may have pushed the camera aside, and the pilot must stay in the picture.
    const look = unit(sub(moved(pilot.pos, top, 2 * reach), eye));
    return { eye, aim: look, top: unit(cross(cross(look, top), look)), fov: FOV, inside: null };
  }

  /** It backs away from the place, and turns to whoever or whatever did it. */
  private afterDeath(world: World, pilot: Pilot, number: number, seconds: number): Shot {
    const death = this.match.deaths.value[number];
    const shooter = death?.shooter === number ? undefined : world.pilots[death?.shooter ?? -1];
    const floor = floorOf(world, pilot);
    const back = floor && death?.cause !== "fire" ? floor.up : unit(scaled(pilot.pos, -1));
    const share = 1 - Math.exp(-4 * seconds);
    const eye = clear(
      world,
      between(this.last.eye, moved(pilot.pos, back, shooter ? 5 : 20), share),
    );
    const sight = sub((shooter ?? pilot).pos, eye);
    if (length(sight) > 1) this.head.face(unit(sight), seconds);
    const close = Math.min(Math.max(30 / length(sight), NARROWEST_FOV), FOV);
    const fov = shooter && !calm.matches ? this.last.fov + (close - this.last.fov) * share : FOV;
    return { eye, aim: this.head.aim, top: this.head.top, fov, inside: null };
  }

  private overview(world: World, aspect: number): Shot {
    const { around, above, zoom } = this.orbit;
    const level = vector(Math.sin(around), 0, Math.cos(around));
    const out = moved(scaled(level, Math.cos(above)), vector(0, 1, 0), Math.sin(above));
    const top = moved(scaled(level, -Math.sin(above)), vector(0, 1, 0), Math.cos(above));
    const distance = (2 * Math.max(world.fire, 40) * zoom) / Math.min(aspect, 1);
    const eye = clear(world, scaled(out, distance));
    return { eye, aim: scaled(out, -1), top, fov: 1, inside: null };
  }
}

function floorOf({ rocks }: World, { pos, ground, up }: Pilot): Floor | null {
  if (ground !== null) return { id: ground, up, standing: true };
  const heights = rocks.map((rock) => length(sub(pos, rock.pos)) - rock.radius);
  const lowest = Math.min(...heights);
  const id = heights.indexOf(lowest);
  const rock = rocks[id];
  if (!rock || lowest > FLOOR_WITHIN) return null;
  return { id, up: unit(sub(pos, rock.pos)), standing: false };
}

/** Out of any asteroid. */
function clear({ rocks }: World, place: Vector): Vector {
  const rock = rocks.find(({ pos, radius }) => length(sub(place, pos)) < radius + 1);
  return rock ? moved(rock.pos, unit(sub(place, rock.pos)), rock.radius + 1) : place;
}
