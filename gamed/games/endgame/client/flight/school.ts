/** The rules of the first flight: it steps a world by the match's laws, and nobody can fail. */

import { type Controls, step } from "../sim/step";
import { length } from "../sim/vector";
import { type Laws, type Pilot, TICK_RATE, WALKING, type World } from "../sim/world";
import { BOOLEITS, DUMMY, field, learnerOf } from "./field";
import { LESSONS, type Lesson } from "./lessons";

const PRAISE_TICKS = 1.5 * TICK_RATE;
const LONGEST_FLIGHT_TICKS = 9 * TICK_RATE;

export type Mishap = "burnt" | "astray" | "adrift";
/** What a tick has brought. After `staged` the world is a new one. */
export type Turn = "passed" | "begun" | "staged" | "finished" | null;

export class School {
  world: World;
  /** Why this lesson was started again, if it was. */
  mishap: Mishap | null = null;
  private passedAt: number | null = null;
  /** Whoever walks into a goal stops there, until they let go. */
  private halted = false;
  private groundedAt = 0;

  /** `place` is that of the lesson, in `LESSONS`. */
  constructor(
    private readonly laws: Laws,
    public place: number,
    private readonly boxBooleits: number,
  ) {
    this.world = this.stage();
  }

  get lesson(): Lesson {
    return LESSONS[this.place] as Lesson;
  }

  get passed(): boolean {
    return this.passedAt !== null;
  }

  tick(controls: Controls): Turn {
    const { world, lesson } = this;
    const learner = learnerOf(world);
    if (!this.passed) {
      learner.booleits ||= BOOLEITS;
      lesson.hold?.(world);
    }
    if (lesson.control !== "boost") learner.boostAt = world.tick + 1 + this.laws.boostTicks;
    this.halted &&= (controls.keys & WALKING) !== 0;
    step(world, [this.halted ? { ...controls, keys: controls.keys & ~WALKING } : controls]);
    if (learner.ground !== null) this.groundedAt = world.tick;

    if (this.passedAt !== null)
      return world.tick - this.passedAt < PRAISE_TICKS ? null : this.next();
    if (lesson.done(world)) return this.pass();
    const mishap = this.mishapOf(learner);
    if (!mishap) return null;
    this.mishap = mishap;
    this.stage();
    return "staged";
  }

  private pass(): Turn {
    const { world } = this;
    [this.passedAt, this.halted] = [world.tick, this.lesson.control === "walk"];
    learnerOf(world).booleits += world.pickups.size * this.boxBooleits;
    world.pickups.clear();
    (world.pilots[DUMMY] as Pilot).alive = false;
    return "passed";
  }

  private next(): Turn {
    if (this.place === LESSONS.length - 1) return "finished";
    this.place++;
    [this.passedAt, this.mishap] = [null, null];
    const learner = learnerOf(this.world);
    learner.boostAt = 0;
    if (this.lesson.follows && this.lesson.grounds.includes(learner.ground ?? -1)) return "begun";
    this.stage();
    return "staged";
  }

  private mishapOf({ pos, ground }: Pilot): Mishap | null {
    const { world, lesson } = this;
    const touchesFire = length(pos) >= world.fire - world.laws.pilotRadius;
    if (touchesFire || world.rocks[ground ?? -1]?.burning) return "burnt";
    if (ground !== null) return lesson.grounds.includes(ground) ? null : "astray";
    // A lesson that begins in flight is left to end by itself: its pilot can always shoot.
    const overdue = world.tick - this.groundedAt > LONGEST_FLIGHT_TICKS;
    return overdue && lesson.grounds.length ? "adrift" : null;
  }

  private stage(): World {
    [this.world, this.groundedAt] = [field(this.laws), 0];
    this.lesson.stage(this.world);
    return this.world;
  }
}
