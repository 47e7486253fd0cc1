/** Finds a way round gates and teleports, which the server's shortest path would go through. */

import { distance, type Tile } from "../model/iso";
import { isTeamGate } from "../model/item";
import { stepFrom } from "../model/paths";
import type { Avatar, Room } from "../model/room";
import type { Cell } from "../model/terrain";

const STRAIGHT_FIRST = [0, 2, 4, 6, 1, 3, 5, 7];

function isTrap({ stack }: Cell): boolean {
  const top = stack.at(-1);
  return top !== undefined && (isTeamGate(top) || top.kind.name === "banzai_teleport");
}

/** The steps to the nearest cell that is `wanted`. */
export function wayTo(
  { terrain, avatars }: Room,
  own: Avatar,
  wanted: (cell: Cell) => boolean,
): Tile[] | undefined {
  const here = own.glide.target;
  const cellAt = ({ x, y }: Tile) => terrain.at(x, y);
  // Those further off will have moved by then.
  const near = [...avatars.values()]
    .map(({ glide }) => glide.target)
    .filter((tile) => distance(tile, here) <= 1);
  const seen = new Set(near.map(cellAt));
  const start = cellAt(here);
  const reached = start ? [{ from: start, way: [] as Tile[] }] : [];
  for (const { from, way } of reached) {
    for (const cell of STRAIGHT_FIRST.map((direction) => stepFrom(terrain, from, direction))) {
      if (!cell || seen.has(cell)) continue;
      if (wanted(cell)) return [...way, cell];
      seen.add(cell);
      if (!isTrap(cell)) reached.push({ from: cell, way: [...way, cell] });
    }
  }
  return undefined;
}
