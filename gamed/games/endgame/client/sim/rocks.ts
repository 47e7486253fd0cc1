/** Asteroids, as in `rules/rocks.py`. */

import {
  contactTime,
  dot,
  length,
  moved,
  scaled,
  sub,
  TINY,
  unit,
  type Vector,
  ZERO,
} from "./vector";
import { type Body, DT, type Rock, type World } from "./world";

const HEADROOM = 1;

export type Blow = [rock: number, momentum: Vector];

export function pull({ rocks, laws }: World, pos: Vector): Vector {
  let total = ZERO;
  for (const rock of rocks) {
    const offset = sub(pos, rock.pos);
    if (length(offset) >= rock.radius * laws.gravityRadii) continue;
    const distance = Math.max(length(offset), rock.radius);
    total = moved(total, offset, (-laws.gravity * rock.mass) / (distance * distance * distance));
  }
  return total;
}

/** The asteroid that a body meets first in this tick, and the share of the tick before it does. */
export function firstMet(world: World, body: Body, radius: number, except: number | null = null) {
  let first: { id: number; rock: Rock; time: number } | null = null;
  for (const [id, rock] of world.rocks.entries()) {
    const motion = scaled(sub(body.vel, rock.vel), DT);
    const time = contactTime(sub(body.pos, rock.pos), motion, rock.radius + radius);
    if (id !== except && time < (first?.time ?? Infinity)) first = { id, rock, time };
  }
  return first;
}

/** Blows that fall together are worked out first, so that their order does not matter. */
export function push(world: World, blows: Blow[]): void {
  for (const [id, momentum] of blows) {
    const rock = world.rocks[id] as Rock;
    rock.vel = moved(rock.vel, momentum, 1 / load(world, id));
  }
  carryRiders(world);
}

export function carryRiders({ pilots, rocks, laws }: World): void {
  for (const pilot of pilots) {
    const rock = rocks[pilot.ground ?? -1];
    if (!rock) continue;
    pilot.pos = moved(rock.pos, pilot.up, rock.radius + laws.pilotRadius);
    pilot.vel = rock.vel;
  }
}

export function drift(world: World): void {
  const { rocks, laws } = world;
  for (const rock of rocks) rock.pos = moved(rock.pos, rock.vel, DT);
  for (let a = 0; a < rocks.length; a++) {
    for (let b = a + 1; b < rocks.length; b++) collide(world, a, b);
  }
  const edge = world.fire - (world.tick <= laws.endTick ? 2 * laws.pilotRadius + HEADROOM : 0);
  for (const rock of rocks) confine(rock, Math.max(edge - rock.radius, TINY), laws.driftSpeed);
  carryRiders(world);
}

function load({ rocks, pilots }: World, id: number): number {
  return (rocks[id] as Rock).mass + pilots.filter((pilot) => pilot.ground === id).length;
}

function collide(world: World, a: number, b: number): void {
  const [first, second] = [world.rocks[a], world.rocks[b]] as [Rock, Rock];
  const offset = sub(first.pos, second.pos);
  if (length(offset) >= first.radius + second.radius) return;
  const closing = dot(sub(second.vel, first.vel), unit(offset));
  if (closing <= 0) return;
  const impulse = (2 * closing) / (1 / load(world, a) + 1 / load(world, b));
  push(world, [
    [a, scaled(unit(offset), impulse)],
    [b, scaled(unit(offset), -impulse)],
  ]);
}

function confine(rock: Rock, limit: number, fastest: number): void {
  if (length(rock.pos) <= limit) return;
  const outward = unit(rock.pos);
  const speed = Math.max(dot(rock.vel, outward), 0);
  rock.vel = moved(rock.vel, outward, -speed - Math.min(speed, fastest));
  rock.pos = scaled(outward, limit);
}
