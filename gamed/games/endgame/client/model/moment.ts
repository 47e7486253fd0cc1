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
  /** The host's time. */
  now: number;
  /** Since the last picture. */
  seconds: number;
  /** The same on the host's clock, which a replay may stop or hurry. */
  playedSeconds: number;
}

/** In CSS pixels. */
export interface Size {
  width: number;
  height: number;
}
