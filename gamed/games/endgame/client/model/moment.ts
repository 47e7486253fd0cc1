import type { Shot } from "../camera/rig";
import type { World } from "../sim/world";
import type { Course } from "./course";

/** All that one picture shows. */
export interface Moment {
  world: World;
  shot: Shot;
  course: Course | null;
  /** By pilot: whether anybody is in that suit. */
  flown: boolean[];
  /** Since the last picture. */
  seconds: number;
}

/** In CSS pixels. */
export interface Size {
  width: number;
  height: number;
}
