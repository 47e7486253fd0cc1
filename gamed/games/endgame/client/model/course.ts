/** Where a flight ends if nobody does anything more. */

import { step } from "../sim/step";
import { length, type Vector } from "../sim/vector";
import { copyOf, Key, type Pilot, TICK_RATE, type World } from "../sim/world";

const FORESEEN_TICKS = 16 * TICK_RATE;
const KEPT_TICKS = 3;

export interface Course {
  /** False for one who stands: it is then the flight that a boost would begin. */
  begun: boolean;
  /** A place for each tick after `from`. */
  path: Vector[];
  from: number;
  end: "rock" | "burning" | "fire" | "open";
}

export class Forecast {
  private course: Course | null = null;

  at(world: World, pilot: number | null, aim: Vector): Course | null {
    if (pilot === null) this.course = null;
    else if (!this.course || Math.abs(world.tick - this.course.from) > KEPT_TICKS) {
      this.course = courseOf(world, pilot, aim);
    }
    return this.course;
  }
}

function courseOf(now: World, number: number, aim: Vector): Course {
  const world = { ...copyOf(now), tick: Math.floor(now.tick) };
  const pilot = world.pilots[number] as Pilot;
  const begun = pilot.ground === null;
  const course: Course = { begun, path: [], from: world.tick, end: "open" };
  world.pilots = [pilot];
  world.booleits.clear();
  world.pickups.clear();
  pilot.boostAt = 0;
  while (course.end === "open" && course.path.length < FORESEEN_TICKS) {
    step(world, [{ keys: begun || course.path.length ? 0 : Key.boost, aim, speed: 0 }]);
    course.path.push(pilot.pos);
    const ground = world.rocks[pilot.ground ?? -1];
    if (ground) course.end = ground.burning ? "burning" : "rock";
    if (length(pilot.pos) >= world.fire - world.laws.pilotRadius) course.end = "fire";
  }
  return course;
}

export const secondsOf = ({ path }: Course) => path.length / TICK_RATE;
export const isFatal = ({ end }: Course) => end === "fire" || end === "burning";
