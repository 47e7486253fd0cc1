/**
 * One tick of motion, as in `rules/step.py`; shared vectors hold the two together. Deaths, returns
 * and pickups are the server's to say, so booleits here pass through pilots.
 */

import { type Blow, carryRiders, drift, firstMet, pull, push } from "./rocks";
import {
  add,
  alongSurface,
  cross,
  dot,
  length,
  moved,
  scaled,
  sub,
  TINY,
  unit,
  type Vector,
} from "./vector";
import { type Body, CLIP_SLOTS, DT, Key, type Pilot, type Rock, type World } from "./world";

const SKIN = 0.005;
const CLEARANCE = 0.1;
const HOP_HEIGHT = 2.5;
const HOP_SPEED = 4;
const HORIZON = 0.45;

export interface Controls {
  keys: number;
  aim: Vector;
  speed: number;
}

/** `controls` goes by pilot. */
export function step(world: World, controls: readonly Controls[]): void {
  const { laws } = world;
  world.tick++;
  if (world.tick > laws.endTick) world.fire = Math.max(world.fire - laws.closingSpeed * DT, 0);
  const living = world.pilots.filter((pilot) => pilot.alive);
  const starts = world.pilots.map((pilot) => pilot.pos);
  for (const [number, { keys, aim }] of controls.entries()) {
    const pilot = world.pilots[number] as Pilot;
    pilot.keys = pilot.alive && world.tick > laws.startTick ? keys : 0;
    if (pilot.alive && length(aim)) pilot.aim = unit(aim);
    walk(world, pilot);
  }
  carryRiders(world);
  const strike = (blows: Blow[][]) => push(world, blows.flat());
  strike(living.map((pilot) => boost(world, pilot)));
  strike(
    controls.map(({ speed }, number) => shoot(world, number, speed, starts[number] as Vector)),
  );
  strike([...world.booleits].map(([id, booleit]) => fly(world, id, booleit)));
  strike(living.map((pilot) => fall(world, pilot)));
  drift(world);
  for (const pickup of world.pickups.values()) pickup.pos = moved(pickup.pos, pickup.vel, DT);
}

/** A tick in which nothing meets anything: what a frame takes for granted. */
export function coast(world: World): void {
  world.tick++;
  for (const body of world.booleits.values()) body.vel = moved(body.vel, pull(world, body.pos), DT);
  for (const body of [...world.booleits.values(), ...world.rocks, ...world.pickups.values()]) {
    body.pos = moved(body.pos, body.vel, DT);
  }
}

const held = (pilot: Pilot, key: number) => Number((pilot.keys & key) !== 0);

function walk({ rocks, laws }: World, pilot: Pilot): void {
  const ahead = held(pilot, Key.forward) - held(pilot, Key.back);
  const aside = held(pilot, Key.right) - held(pilot, Key.left);
  const rock = rocks[pilot.ground ?? -1];
  if (!rock || !(ahead || aside)) return;
  const forward = alongSurface(pilot.aim, pilot.up);
  const way = unit(moved(scaled(forward, ahead), cross(forward, pilot.up), aside));
  pilot.up = unit(moved(pilot.up, way, (laws.walkSpeed * DT) / (rock.radius + laws.pilotRadius)));
}

function shoot(world: World, number: number, asked: number, pos: Vector): Blow[] {
  const { laws } = world;
  const pilot = world.pilots[number] as Pilot;
  if (!held(pilot, Key.shoot) || !pilot.booleits || pilot.shootAt > world.tick) return [];
  const speed = Math.min(Math.max(asked, laws.slowestBooleit), laws.fastestBooleit);
  const vel = moved(pilot.vel, pilot.aim, speed);
  world.booleits.set(number * CLIP_SLOTS + pilot.clip, { pos, vel });
  pilot.clip = (pilot.clip + 1) % CLIP_SLOTS;
  pilot.booleits--;
  pilot.shootAt = world.tick + laws.shotTicks;

  const { ground, up } = pilot;
  const recoil = scaled(vel, -laws.booleitMass);
  if (ground === null) {
    pilot.vel = add(pilot.vel, recoil);
    return [];
  }
  const dip = -dot(pilot.aim, up);
  const lift = dip > HORIZON ? laws.booleitMass * speed * dip : 0;
  if (lift > 0) pilot.ground = null;
  pilot.vel = moved(pilot.vel, up, lift);
  return [[ground, moved(recoil, up, -lift)]];
}

function boost(world: World, pilot: Pilot): Blow[] {
  if (!held(pilot, Key.boost) || pilot.boostAt > world.tick) return [];
  const { boostSpeed, boostTicks } = world.laws;
  const { ground } = pilot;
  let { aim } = pilot;
  const footing = footingOf(world, pilot);
  if (footing) {
    const { up, sinking } = footing;
    const least = Math.min(Math.max(sinking / Math.max(boostSpeed, TINY), 0), 1);
    const level = scaled(alongSurface(aim, up), Math.sqrt(1 - least * least));
    if (dot(aim, up) < least) aim = moved(level, up, least);
    pilot.pos = moved(pilot.pos, up, CLEARANCE);
  }
  pilot.boostAt = world.tick + boostTicks;
  pilot.ground = null;
  pilot.vel = moved(pilot.vel, aim, boostSpeed);
  return ground === null ? [] : [[ground, scaled(aim, -boostSpeed)]];
}

/** Null unless the pilot stands or hops on their nearest asteroid. */
function footingOf({ rocks, laws }: World, { pos, vel, ground }: Pilot) {
  const height = (rock: Rock) => length(sub(pos, rock.pos)) - rock.radius;
  const rock = rocks[ground ?? -1] ?? rocks.reduce((a, b) => (height(b) < height(a) ? b : a));
  const [up, closing] = [unit(sub(pos, rock.pos)), sub(rock.vel, vel)];
  const low = height(rock) < laws.pilotRadius + HOP_HEIGHT;
  return low && length(closing) < HOP_SPEED ? { up, sinking: dot(closing, up) } : null;
}

function fly(world: World, id: number, booleit: Body): Blow[] {
  booleit.vel = moved(booleit.vel, pull(world, booleit.pos), DT);
  const met = firstMet(world, booleit, world.laws.booleitRadius);
  booleit.pos = moved(booleit.pos, booleit.vel, DT);
  if (met || length(booleit.pos) >= world.fire) world.booleits.delete(id);
  return met ? [[met.id, scaled(booleit.vel, world.laws.booleitMass)]] : [];
}

function fall(world: World, pilot: Pilot): Blow[] {
  if (pilot.ground === null) pilot.vel = moved(pilot.vel, pull(world, pilot.pos), DT);
  const met = firstMet(world, pilot, world.laws.pilotRadius - SKIN, pilot.ground);
  if (!met) {
    if (pilot.ground === null) pilot.pos = moved(pilot.pos, pilot.vel, DT);
    return [];
  }
  const closing = sub(pilot.vel, met.rock.vel);
  pilot.ground = met.id;
  pilot.up = unit(moved(sub(pilot.pos, met.rock.pos), closing, met.time * DT));
  return [[met.id, closing]];
}
