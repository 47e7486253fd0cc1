/** Thumbs are coarser than a mouse, so they turn more slowly across a rival. Nothing aims for them. */

import { angleBetween } from "../camera/head";
import { teamOf } from "../model/teams";
import { sub, type Vector } from "../sim/vector";
import type { World } from "../sim/world";

const SLOWEST = 0.5;
const WITHIN = 0.14; // Radians.

/** The share of a thumb's turn that counts. */
export function turnShare({ pilots }: World, me: number | null, aim: Vector): number {
  const eye = pilots[me ?? -1]?.pos;
  if (me === null || !eye) return 1;
  const angles = pilots
    .filter(({ alive }, pilot) => alive && teamOf(pilot) !== teamOf(me))
    .map(({ pos }) => angleBetween(sub(pos, eye), aim));
  return SLOWEST + (1 - SLOWEST) * (Math.min(...angles, WITHIN) / WITHIN) ** 2;
}
