/** The numbers on the screen. They are rounded, so that most pictures change none of them. */

import { length } from "../sim/vector";
import { TICK_RATE, type World } from "../sim/world";
import { type Course, isFatal, secondsOf } from "./course";

const WARNING_SECONDS = 4;
const WARM_WITHIN = 25;

export type Gauges = ReturnType<typeof gaugesOf>;

const share = (value: number) => Math.floor(Math.min(Math.max(value, 0), 1) * 25) / 25;

/** `subject` is the pilot whom the camera is with. */
export function gaugesOf(world: World, subject: number | null, course: Course | null) {
  const { laws, tick } = world;
  const pilot = world.pilots[subject ?? -1];
  const until = (then: number) => Math.max(Math.ceil((then - tick) / TICK_RATE), 0);
  const doomed = course?.begun && isFatal(course) && secondsOf(course) < WARNING_SECONDS;
  const charge = pilot ? share(1 - (pilot.boostAt - tick) / laws.boostTicks) : 0;
  return {
    subject,
    lives: world.lives,
    countdown: until(laws.startTick),
    secondsLeft: until(laws.endTick) - until(laws.startTick),
    overtime: tick > laws.endTick,
    booleits: pilot?.booleits ?? 0,
    charge,
    /** Zero for the living. */
    backIn: pilot && !pilot.alive ? Math.max(until(pilot.backAt), 1) : 0,
    shield: pilot?.alive && tick > laws.startTick ? until(pilot.shieldedUntil) : 0,
    heat: pilot?.alive && course?.begun ? heatAt(world, length(pilot.pos)) : 0,
    danger: doomed ? course.end : null,
    boostEnd: charge && course && !course.begun && tick > laws.startTick ? course.end : null,
  };
}

const heatAt = ({ fire }: World, radius: number) => share(1 - (fire - radius) / WARM_WITHIN);
