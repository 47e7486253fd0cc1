import type { Shot } from "../camera/rig";
import type { Vector } from "../sim/vector";
import type { World } from "../sim/world";
import type { Course } from "./course";

/** Where the first flight wants its pilot to look, go or shoot. */
export interface Goal {
  label: string;
  pos: Vector;
  radius: number;
  /** For a place on the ground, the way in which its beam of light points. */
  beam?: Vector;
}

/** All that one picture shows. */
export interface Moment {
  world: World;
  shot: Shot;
  course: Course | null;
  goal: Goal | null;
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
