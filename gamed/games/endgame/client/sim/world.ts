/** A match's state, and how the server's messages become it. */

import type * as wire from "../messages.gen";
import { scaled, sub, unit, type Vector, vector, ZERO } from "./vector";

export const TICK_RATE = 20;
export const DT = 1 / TICK_RATE;
export const CLIP_SLOTS = 40;
export const NOBODY = 255;
export const POSITION_SCALE = 128;
export const Key = { forward: 1, back: 2, left: 4, right: 8, boost: 16, shoot: 32 } as const;
export const WALKING = Key.forward | Key.back | Key.left | Key.right;

export type Laws = ReturnType<typeof lawsOf>;

export interface Body {
  pos: Vector;
  vel: Vector;
}

export interface Rock extends Body {
  mass: number;
  radius: number;
  burning: boolean;
}

export interface Pickup extends Body {
  kind: wire.PickupKind;
}

/** Times are ticks. One who stands has the velocity of the ground, and `up` is its normal. */
export interface Pilot extends Body {
  alive: boolean;
  ground: number | null;
  up: Vector;
  aim: Vector;
  keys: number;
  booleits: number;
  clip: number;
  boostAt: number;
  shootAt: number;
  backAt: number;
  shieldedUntil: number;
}

/** Pickups and booleits go by id. A booleit's shooter is `Math.floor(id / CLIP_SLOTS)`. */
export interface World {
  laws: Laws;
  tick: number;
  fire: number;
  lives: readonly [red: number, blu: number];
  rocks: Rock[];
  pilots: Pilot[];
  pickups: Map<number, Pickup>;
  booleits: Map<number, Body>;
}

/** A world is changed in place, but its vectors never are. */
export function copyOf(world: World): World {
  const copies = <B>(bodies: Map<number, B>) =>
    new Map([...bodies].map(([id, b]) => [id, { ...b }]));
  return {
    ...world,
    rocks: world.rocks.map((rock) => ({ ...rock })),
    pilots: world.pilots.map((pilot) => ({ ...pilot })),
    pickups: copies(world.pickups),
    booleits: copies(world.booleits),
  };
}

export function worldOf(arena: wire.Arena): World {
  const rocks = arena.rocks.map(({ mass_milli, radius_milli, burning }) => ({
    pos: ZERO,
    vel: ZERO,
    mass: mass_milli / 1000,
    radius: radius_milli / 1000,
    burning,
  }));
  const world: World = {
    laws: lawsOf(arena),
    tick: 0,
    fire: 0,
    lives: [0, 0],
    rocks,
    pilots: [],
    pickups: new Map(),
    booleits: new Map(),
  };
  overwrite(world, arena.frame);
  return world;
}

/** The world must have coasted to the frame's tick, since the frame leaves out what that gives. */
export function overwrite(world: World, frame: wire.Frame): void {
  world.tick = frame.tick;
  world.fire = frame.fire / POSITION_SCALE;
  world.lives = [frame.red_lives, frame.blu_lives];
  for (const body of frame.rocks) Object.assign(world.rocks[body.id] ?? {}, motionOf(body));
  for (const body of frame.pickups) {
    const kind = world.laws.pickups[body.id];
    if (body.here && kind) world.pickups.set(body.id, { ...motionOf(body), kind });
    else world.pickups.delete(body.id);
  }
  for (const body of frame.booleits) {
    if (body.here) world.booleits.set(body.id, motionOf(body));
    else world.booleits.delete(body.id);
  }
  world.pilots = frame.pilots.map((pilot) => pilotOf(pilot, world));
}

export function motionOf({ x, y, z, vx, vy, vz }: wire.Body | wire.Pilot): Body {
  const scale = 1 / POSITION_SCALE;
  return { pos: scaled(vector(x, y, z), scale), vel: scaled(vector(vx, vy, vz), scale) };
}

function pilotOf(pilot: wire.Pilot, { rocks, tick }: World): Pilot {
  const { pos, vel } = motionOf(pilot);
  const ground = rocks[pilot.ground];
  return {
    pos,
    vel,
    alive: pilot.life_wait === 0,
    ground: ground ? pilot.ground : null,
    up: ground ? unit(sub(pos, ground.pos)) : ZERO,
    aim: unit(vector(pilot.aim_x, pilot.aim_y, pilot.aim_z)),
    keys: pilot.keys,
    booleits: pilot.booleits,
    clip: pilot.clip,
    boostAt: tick + pilot.boost_wait,
    shootAt: tick + pilot.shot_wait,
    backAt: tick + pilot.life_wait,
    shieldedUntil: tick + pilot.shield_ticks,
  };
}

function lawsOf({ laws, pickups }: wire.Arena) {
  return {
    pickups,
    startTick: laws.start_tick,
    endTick: laws.end_tick,
    gravity: laws.gravity_milli / 1000,
    gravityRadii: laws.gravity_radii_milli / 1000,
    pilotRadius: laws.pilot_radius_milli / 1000,
    walkSpeed: laws.walk_speed_milli / 1000,
    boostSpeed: laws.boost_speed_milli / 1000,
    boostTicks: laws.boost_ticks,
    booleitMass: laws.booleit_mass_milli / 1000,
    booleitRadius: laws.booleit_radius_milli / 1000,
    slowestBooleit: laws.slowest_booleit,
    fastestBooleit: laws.fastest_booleit,
    shotTicks: laws.shot_ticks,
    pickupRadius: laws.pickup_radius_milli / 1000,
    driftSpeed: laws.drift_speed_milli / 1000,
    closingSpeed: laws.closing_speed_milli / 1000,
  };
}
