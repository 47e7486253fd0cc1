/** The floors that games are played on, which a small screen should show whole. */

import { type Box, project } from "../model/iso";
import type { Terrain } from "../model/terrain";

const PLAYED_ON = /^(turf|\w+_field|(banzai|freeze)_tile)$/;
const NARROWEST = 3;
const HEADROOM = 70;

export interface Arena {
  /** Its edges, in tiles. */
  patch: Box;
  /** Its extent in the picture, with room for those who stand on it. */
  bounds: Box;
}

const isStrip = ({ left, top, right, bottom }: Box) =>
  Math.min(right - left, bottom - top) < NARROWEST;
const widthOf = ({ bounds }: Arena) => bounds.right - bounds.left;

/** The widest first. */
export function arenasOf({ cells }: Terrain): Arena[] {
  const heights = new Map<Box, number>();
  for (const { layers, top } of cells) {
    for (const { item, patch } of layers) {
      if (patch && PLAYED_ON.test(item.kind.name) && !isStrip(patch)) heights.set(patch, top);
    }
  }
  const arenas = [...heights].map(([patch, z]) => {
    const { left, top, right, bottom } = patch;
    const bounds = {
      left: project(left, bottom)[0],
      top: project(left, top, z)[1] - HEADROOM,
      right: project(right, top)[0],
      bottom: project(right, bottom, z)[1],
    };
    return { patch, bounds };
  });
  return arenas.sort((one, other) => widthOf(other) - widthOf(one));
}
