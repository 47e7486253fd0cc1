/** The steps of the first flight. */

import type { Action } from "../input/device";
import { type Course, secondsOf } from "../model/course";
import type { Goal } from "../model/moment";
import { contactTime, dot, length, moved, scaled, sub, unit, vector, ZERO } from "../sim/vector";
import { DT, type World } from "../sim/world";
import {
  BOX,
  DUMMY,
  float,
  HOME,
  LEARNER,
  learnerOf,
  NEXT,
  rockOf,
  spotOn,
  stand,
  UP,
} from "./field";

export interface Lesson {
  title: string;
  /** What to do, and with which control. */
  task: string;
  control: Action;
  praise: string;
  /** Whether it goes on from where the last one ended, and is staged only to be tried again. */
  follows?: boolean;
  /** The asteroids that it may be done from. Whoever lands on another starts it again. */
  grounds: number[];
  /** Sets it out in an empty field. */
  stage(world: World): void;
  /** Keeps its props in place, before each tick. */
  hold?(world: World): void;
  goal(world: World, course?: Course | null): Goal;
  done(world: World): boolean;
}

const STAR = vector(20, 8, 22);
const BEACON = unit(vector(0.1, 0.6, -0.8));
const TARGET = vector(10, 22, -5);
const CRATE = vector(0, 31, -3);
const ADRIFT = { pos: vector(-12, 4, -32), vel: vector(0, 0, -2) };
const HOMING_SPEED = 7;
const LONGEST_COAST_SECONDS = 7;

const away = (world: World, goal: Goal) => sub(goal.pos, learnerOf(world).pos);

const look: Lesson = {
  title: "Look around",
  task: "You are standing on an asteroid. Turn until the gold ring is in your sights.",
  control: "look",
  praise: "Well spotted!",
  grounds: [HOME],
  stage: (world) => stand(world, HOME, UP),
  goal: () => ({ label: "Look here", pos: STAR, radius: 5 }),
  done: (world) => dot(unit(away(world, look.goal(world))), learnerOf(world).aim) > 0.99,
};

const walk: Lesson = {
  title: "Walk",
  task: "Walk to the beam of light. You cannot fall off.",
  control: "walk",
  praise: "Sure-footed!",
  follows: true,
  grounds: [HOME],
  stage: look.stage,
  goal: (world) => ({
    label: "Walk here",
    pos: spotOn(world, HOME, BEACON),
    radius: 0.5,
    beam: BEACON,
  }),
  done: (world) => length(away(world, walk.goal(world))) < 3,
};

const boost: Lesson = {
  title: "Leap",
  task: "Look at the marked asteroid until a green ring shows where you would land. Then boost.",
  control: "boost",
  praise: "A clean landing!",
  follows: true,
  grounds: [HOME, NEXT],
  stage: (world) => stand(world, HOME, BEACON),
  goal: (world) => ({ ...rockOf(world, NEXT), label: "Land here" }),
  done: (world) => learnerOf(world).ground === NEXT,
};

const shoot: Lesson = {
  title: "Hit a target",
  task: "A booleit is a slow, heavy bullet, and one hit takes a life. Hit the blu dummy.",
  control: "shoot",
  praise: "Direct hit!",
  grounds: [NEXT],
  stage: (world) => stand(world, NEXT, UP),
  hold: (world) => float(world, DUMMY, TARGET),
  goal: () => ({ label: "Hit this", pos: TARGET, radius: 2.5 }),
  done: ({ booleits, laws }) =>
    [...booleits.values()].some(({ pos, vel }) => {
      const reach = laws.pilotRadius + laws.booleitRadius;
      return contactTime(sub(pos, TARGET), scaled(vel, -DT), reach) <= 1;
    }),
};

const fetch: Lesson = {
  title: "Fetch a box",
  task: "Booleits run out, and gold boxes hold more. Look at the box, and boost through it.",
  control: "boost",
  praise: "Reloaded!",
  follows: true,
  grounds: [NEXT],
  stage: shoot.stage,
  hold(world) {
    learnerOf(world).booleits = 0;
    world.pickups.set(BOX, { kind: "box", pos: CRATE, vel: ZERO });
  },
  goal: () => ({ label: "Fly through", pos: CRATE, radius: 3 }),
  done: (world) =>
    length(away(world, fetch.goal(world))) < world.laws.pilotRadius + world.laws.pickupRadius,
};

const recoil: Lesson = {
  title: "Steer by recoil",
  task: "You are drifting to the fire! Each shot pushes you backwards. Shoot at the ring until you are on course.",
  control: "shoot",
  praise: "Safe and sound!",
  grounds: [],
  stage: (world) => float(world, LEARNER, ADRIFT.pos, ADRIFT.vel),
  goal(world, course) {
    const { pos, vel } = learnerOf(world);
    if (course?.end === "rock" && course.landing && secondsOf(course) < LONGEST_COAST_SECONDS) {
      return { ...rockOf(world, course.landing.rock), label: "On course" };
    }
    const wanted = scaled(unit(sub(rockOf(world, NEXT).pos, pos)), HOMING_SPEED);
    return { label: "Shoot here", pos: moved(pos, unit(sub(vel, wanted)), 40), radius: 4 };
  },
  done: (world) => world.rocks[learnerOf(world).ground ?? -1]?.burning === false,
};

export const LESSONS = [look, walk, boost, shoot, fetch, recoil];
