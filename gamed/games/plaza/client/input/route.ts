/** Finds a way round gates and teleports, which the server's shortest path would go through. */

import { ahead, distance, type Tile } from "../model/iso";
import { isTeamGate } from "../model/item";
import type { Avatar, Room } from "../model/room";
import type { Cell } from "../model/terrain";

const HIGHEST_STEP = 6;
const STRAIGHT_FIRST = [0, 2, 4, 6, 1, 3, 5, 7];

function isTrap({ stack }: Cell): boolean {
  const top = stack.at(-1);
  return top !== undefined && (isTeamGate(top) || top.kind.name === "banzai_teleport");
}

/** The first step towards the nearest cell that is `wanted`. */
export function stepTowards(
  { terrain, avatars }: Room,
  own: Avatar,
  wanted: (cell: Cell) => boolean,
): Tile | undefined {
  const here = own.glide.target;
  const cellAt = ({ x, y }: Tile) => terrain.at(x, y);
  // Those further off will have moved by then.
  const near = [...avatars.values()]
    .map(({ glide }) => glide.target)
    .filter((tile) => distance(tile, here) <= 1);
  const seen = new Set(near.map(cellAt));
  const reached: { from: Tile; first?: Tile }[] = [{ from: here }];
  for (const { from, first } of reached) {
    for (const cell of STRAIGHT_FIRST.map((way) => cellAt(ahead(from, way)))) {
      if (!cell || seen.has(cell) || !terrain.isWalkable(cell)) continue;
      const squeezed = ![
        { x: cell.x, y: from.y },
        { x: from.x, y: cell.y },
      ].some((side) => terrain.isWalkable(side));
      if (squeezed || cell.top > terrain.surface(from).z + HIGHEST_STEP) continue;
      if (wanted(cell)) return first ?? cell;
      seen.add(cell);
      if (!isTrap(cell)) reached.push({ from: cell, first: first ?? cell });
    }
  }
  return undefined;
}
