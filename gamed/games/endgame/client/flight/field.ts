/** The first flight's arena: a few still asteroids, laid out by hand. */

import { moved, unit, type Vector, vector, ZERO } from "../sim/vector";
import type { Laws, Pilot, Rock, World } from "../sim/world";

export const UP = vector(0, 1, 0);
export const [HOME, NEXT] = [0, 1];
/** The pilots in use. */
export const [LEARNER, DUMMY] = [0, 2];
export const BOX = 1;
export const BOOLEITS = 10;

const FIRE = 110;
const MIDDLING = { mass: 7.5, radius: 12 };
const PLACES = [
  vector(0, -14, 60),
  vector(-12, 4, 10),
  vector(20, 44, -24),
  vector(-62, -22, -18),
  vector(58, -26, -12),
  vector(-44, 48, -52),
  vector(14, -34, -66),
];
const BURNING = PLACES.length - 1;

/** Its clock never runs out, and nobody is in it yet. */
export function field(laws: Laws): World {
  return {
    laws: { ...laws, startTick: 0, endTick: Number.MAX_SAFE_INTEGER, pickups: ["life", "box"] },
    tick: 0,
    fire: FIRE,
    lives: [0, 0],
    rocks: PLACES.map((pos, id) => ({ ...MIDDLING, pos, vel: ZERO, burning: id === BURNING })),
    pilots: [0, 1, 2, 3].map(absent),
    pickups: new Map(),
    booleits: new Map(),
  };
}

export const learnerOf = (world: World) => world.pilots[LEARNER] as Pilot;
export const rockOf = (world: World, id: number) => world.rocks[id] as Rock;

/** Where a pilot is who stands on that side of an asteroid. */
export function spotOn(world: World, id: number, up: Vector): Vector {
  const { pos, radius } = rockOf(world, id);
  return moved(pos, unit(up), radius + world.laws.pilotRadius);
}

export function stand(world: World, ground: number, up: Vector): void {
  const pos = spotOn(world, ground, up);
  Object.assign(learnerOf(world), { alive: true, ground, up: unit(up), pos });
}

export function float(world: World, pilot: number, pos: Vector, vel = ZERO): void {
  Object.assign(world.pilots[pilot] as Pilot, { alive: true, ground: null, pos, vel });
}

function absent(): Pilot {
  return {
    alive: false,
    pos: ZERO,
    vel: ZERO,
    ground: null,
    up: UP,
    aim: vector(-1, 0, 0),
    keys: 0,
    booleits: BOOLEITS,
    clip: 0,
    boostAt: 0,
    shootAt: 0,
    backAt: 0,
    shieldedUntil: 0,
  };
}
