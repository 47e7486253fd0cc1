/** Where a flight ends if nobody does anything more. */

import { step } from "../sim/step";
import { length, moved, sub, type Vector, ZERO } from "../sim/vector";
import { copyOf, Key, type Pilot, TICK_RATE, type World } from "../sim/world";

const FORESEEN_TICKS = 16 * TICK_RATE;
const KEPT_TICKS = 3;
const TURNED = 0.003;

export interface Course {
  /** False for one who stands: it is then the flight that a boost would begin. */
  begun: boolean;
  /** A place for each tick after `from`. */
  path: Vector[];
  from: number;
  end: "rock" | "burning" | "fire" | "open";
  /** If it ends on an asteroid: which, and the ground's normal there. */
  landing?: { rock: number; up: Vector };
}

export class Forecast {
  private course: Course | null = null;
  private aim = ZERO;

  at(world: World, pilot: number | null, aim: Vector): Course | null {
    if (pilot === null) this.course = null;
    else if (this.isStale(world, aim)) [this.course, this.aim] = [courseOf(world, pilot, aim), aim];
    return this.course;
  }

  /** A boost's course follows the aim, but at most once a tick. */
  private isStale({ tick }: World, aim: Vector): boolean {
    if (!this.course) return true;
    const turned = !this.course.begun && length(sub(aim, this.aim)) > TURNED;
    return Math.abs(tick - this.course.from) > (turned ? 1 : KEPT_TICKS);
  }
}

export function courseOf(now: World, number: number, aim: Vector): Course {
  const world = { ...copyOf(now), tick: Math.floor(now.tick) };
  const pilot = world.pilots[number] as Pilot;
  const begun = pilot.ground === null;
  const course: Course = { begun, path: [], from: world.tick, end: "open" };
  // The others do nothing, but those who stand still weigh on their asteroids.
  const others = world.pilots.filter((other) => other !== pilot);
  world.pilots = [pilot, ...others.map((other) => ({ ...other, alive: false }))];
  world.booleits.clear();
  world.pickups.clear();
  pilot.boostAt = 0;
  while (course.end === "open" && course.path.length < FORESEEN_TICKS) {
    step(world, [{ keys: begun || course.path.length ? 0 : Key.boost, aim, speed: 0 }]);
    course.path.push(pilot.pos);
    const ground = world.rocks[pilot.ground ?? -1];
    if (ground) course.end = ground.burning ? "burning" : "rock";
    if (pilot.ground !== null) course.landing = { rock: pilot.ground, up: pilot.up };
    if (length(pilot.pos) >= world.fire - world.laws.pilotRadius) course.end = "fire";
  }
  return course;
}

/** Where a boost that is ready would end: on an asteroid as it lies now, though it may drift. */
export function boostEndOf(world: World, pilot: number | null, course: Course | null) {
  const ready = Math.max(world.pilots[pilot ?? -1]?.boostAt ?? Infinity, world.laws.startTick);
  if (!course || course.begun || course.end === "open" || ready > world.tick) return null;
  const rock = world.rocks[course.landing?.rock ?? -1];
  if (!rock || !course.landing) return course.path.at(-1) ?? null;
  return moved(rock.pos, course.landing.up, rock.radius + world.laws.pilotRadius);
}

export const secondsOf = ({ path }: Course) => path.length / TICK_RATE;
export const isFatal = ({ end }: Course) => end === "fire" || end === "burning";
