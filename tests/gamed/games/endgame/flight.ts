/** Flies the first flight's rules well and badly, and forecasts boosts. It prints what came of it. */

import { LEARNER, learnerOf, UP } from "../../../../gamed/games/endgame/client/flight/field";
import { LESSONS } from "../../../../gamed/games/endgame/client/flight/lessons";
import { School } from "../../../../gamed/games/endgame/client/flight/school";
import { boostEndOf, courseOf } from "../../../../gamed/games/endgame/client/model/course";
import { step } from "../../../../gamed/games/endgame/client/sim/step";
import {
  length,
  scaled,
  sub,
  unit,
  vector,
} from "../../../../gamed/games/endgame/client/sim/vector";
import { Key, TICK_RATE, worldOf } from "../../../../gamed/games/endgame/client/sim/world";

type Arena = Parameters<typeof worldOf>[0];
declare const ARENAS: [Arena, ...Arena[]];

const [ARENA] = ARENAS; // The flight has a field of its own, and takes only the laws.
const KEYS = { look: 0, speed: 0, walk: Key.forward, boost: Key.boost, shoot: Key.shoot };
const LONGEST_TICKS = 120 * TICK_RATE;
const { laws } = worldOf(ARENA);
const speed = ARENA.laws.booleit_speed;
const at = (place: number) => new School(laws, place, ARENA.laws.box_booleits);

let seed = 1;
function chance(): number {
  seed = (seed * 48271) % 2147483647;
  return seed / 1073741823 - 1;
}

/** Does as the goal says, and gives the seconds that the rest of the flight took. */
function obey(school: School): number | null {
  for (let tick = 0; tick < LONGEST_TICKS; tick++) {
    const { world, lesson } = school;
    const learner = learnerOf(world);
    const goal = lesson.goal(world, courseOf(world, LEARNER, learner.aim));
    const idle = school.passed || goal.label === "On course" || tick % 10 !== 0;
    const keys = idle && lesson.control !== "walk" ? 0 : KEYS[lesson.control];
    const turn = school.tick({ keys, aim: unit(sub(goal.pos, learner.pos)), speed });
    if (turn === "finished") return tick / TICK_RATE;
  }
  return null;
}

function afterMashing(place: number): number | null {
  const school = at(place);
  for (let second = 0; second < 20; second++) {
    const [keys, aim] = [Math.floor(32 * (chance() + 1)), vector(chance(), chance(), chance())];
    for (let tick = 0; tick < TICK_RATE; tick++) school.tick({ keys, aim, speed });
  }
  return obey(school);
}

function mishapOf(title: string, keys: number, aim = UP) {
  const school = at(LESSONS.findIndex((lesson) => lesson.title === title));
  for (let tick = 0; tick < LONGEST_TICKS && !school.mishap; tick++) {
    school.tick({ keys: tick < 40 ? keys : 0, aim, speed });
  }
  return school.mishap;
}

/** How far from the mark, on a drifting asteroid, each boost that was foretold to land did land. */
function misses(arena: Arena): number[] {
  return Array.from({ length: 300 }).flatMap(() => {
    const world = worldOf(arena);
    const aim = vector(chance(), chance(), chance());
    const before = world.rocks.map(({ pos }) => pos);
    const course = courseOf(world, 0, aim);
    const mark = boostEndOf(world, 0, course);
    if (!mark || !course.landing) return [];
    const pilot = learnerOf(world);
    step(world, [{ keys: Key.boost, aim, speed }]);
    while (pilot.ground === null && world.tick < 400) step(world, [{ keys: 0, aim, speed }]);
    const [was, rock] = [before[pilot.ground ?? -1], world.rocks[pilot.ground ?? -1]];
    return was && rock ? length(sub(sub(pilot.pos, rock.pos), sub(mark, was))) : 999;
  });
}

console.log(
  JSON.stringify({
    seconds: obey(at(0)),
    afterMashing: [...LESSONS.keys(), ...LESSONS.keys()].map(afterMashing),
    idleAdrift: mishapOf("Steer by recoil", 0),
    boxMissed: mishapOf("Fetch a box", Key.boost, vector(-1, 0.3, 1)),
    shotOff: mishapOf("Hit a target", Key.shoot, scaled(UP, -1)),
    misses: ARENAS.map(misses),
  }),
);
