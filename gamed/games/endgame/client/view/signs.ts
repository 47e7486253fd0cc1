/** Marks of light on the ground: where a boost would land, and where the first flight leads. */

import type { Color } from "three";
import { boostEndOf, isFatal } from "../model/course";
import type { Moment } from "../model/moment";
import { alongSurface, cross, moved, type Vector } from "../sim/vector";
import type { Lights } from "./lights";
import { FLAME, GOLD, GREEN } from "./palette";

const RING_SIDES = 20;
const BEAM_HEIGHT = 30;

export function showSigns({ world, shot, course, goal }: Moment, lights: Lights): void {
  const boostEnd = boostEndOf(world, shot.inside, course);
  if (boostEnd && course?.landing) {
    const { up } = course.landing;
    ring(lights, moved(boostEnd, up, -1), up, 3, isFatal(course) ? FLAME : GREEN);
  }
  if (goal?.beam) {
    const foot = moved(goal.pos, goal.beam, -world.laws.pilotRadius);
    lights.streak(moved(foot, goal.beam, BEAM_HEIGHT), 0.1, foot, 0.9, GOLD, 1.2);
    ring(lights, foot, goal.beam, 2, GOLD);
  }
}

function ring(lights: Lights, centre: Vector, up: Vector, radius: number, tint: Color): void {
  const east = alongSurface(up, up);
  const north = cross(up, east);
  const corner = (side: number) => {
    const angle = (2 * Math.PI * side) / RING_SIDES;
    return moved(moved(centre, east, radius * Math.cos(angle)), north, radius * Math.sin(angle));
  };
  for (let side = 0; side < RING_SIDES; side++) {
    lights.streak(corner(side), radius / 10, corner(side + 1), radius / 10, tint, 0.8);
  }
}
