/** Walks that begin or end on a seat, chosen as the server chooses them in `rules/seats.py`. */

import { ahead, distance, type Tile } from "./iso";
import { DIRECTIONS, findPath, footingOf, HIGHEST_STEP, stepFrom } from "./paths";
import type { Cell, Terrain } from "./terrain";

const FRONT_FIRST = [0, 2, 6, 4];

/** `cameFrom` is the tile before `start`, if that is known. A sitter gets up on its side. */
export function findWay(
  terrain: Terrain,
  start: Tile,
  goal: Tile,
  taken: readonly Tile[],
  cameFrom?: Tile,
): Cell[] | undefined {
  if (distance(start, goal) === 0) return [];
  const isFree = (cell: Cell) => taken.every((tile) => distance(tile, cell) > 0);
  if (terrain.seatAt(start)) {
    const exits = exitsOf(terrain, start, cameFrom).filter(isFree);
    const [first] = exits.sort((one, other) => distance(one, goal) - distance(other, goal));
    const rest = first && findWay(terrain, first, goal, taken);
    return rest && [first, ...rest];
  }
  const seat = terrain.seatAt(goal) && terrain.at(goal.x, goal.y);
  if (!seat) return findPath(terrain, start, goal, taken);
  for (const beside of approachesOf(terrain, goal).filter(isFree)) {
    const path = findPath(terrain, start, beside, taken);
    if (path) return [...path, seat];
  }
  return undefined;
}

function approachesOf(terrain: Terrain, tile: Tile): Cell[] {
  const seat = terrain.seatAt(tile);
  if (!seat) return [];
  return FRONT_FIRST.map((turn) => ahead(tile, seat.rotation + turn))
    .flatMap(({ x, y }) => terrain.at(x, y) ?? [])
    .filter(
      (cell) => terrain.isWalkable(cell) && Math.abs(footingOf(cell) - seat.z) <= HIGHEST_STEP,
    );
}

function exitsOf(terrain: Terrain, seat: Tile, cameFrom?: Tile): Cell[] {
  const side = cameFrom && terrain.at(cameFrom.x, cameFrom.y);
  if (!side || !terrain.isWalkable(side)) return approachesOf(terrain, seat);
  const steps = DIRECTIONS.flatMap((way) => stepFrom(terrain, side, way) ?? []);
  return [side, ...steps.filter((cell) => distance(cell, seat) === 1)];
}
