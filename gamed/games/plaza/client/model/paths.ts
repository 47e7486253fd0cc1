/** Shortest walks, chosen as the server chooses them in `rules/paths.py`. */

import { ahead, type Tile } from "./iso";
import { heightOf } from "./item";
import type { Cell, Terrain } from "./terrain";

export const HIGHEST_STEP = 6;
export const DIRECTIONS = [0, 1, 2, 3, 4, 5, 6, 7];

export function footingOf({ floor, stack }: Cell): number {
  const top = stack.at(-1);
  return top ? top.z + heightOf(top) : floor;
}

/** Where a step leads, if it can be taken. No diagonal passes between two blocked tiles. */
export function stepFrom(
  terrain: Terrain,
  from: Cell,
  direction: number,
  taken?: ReadonlySet<Tile>,
): Cell | undefined {
  const free = (way: number) => {
    const { x, y } = ahead(from, way);
    const cell = terrain.at(x, y);
    const open = cell && terrain.isWalkable(cell) && !taken?.has(cell);
    return open && footingOf(cell) <= footingOf(from) + HIGHEST_STEP ? cell : undefined;
  };
  const cell = free(direction);
  return cell && (direction % 2 === 0 || free(direction - 1) || free(direction + 1))
    ? cell
    : undefined;
}

/** The cells after `start`, up to `goal`. Of equally short walks, it is the most direct. */
export function findPath(
  terrain: Terrain,
  start: Tile,
  goal: Tile,
  avoided: readonly Tile[],
): Cell[] | undefined {
  const [first, last] = [start, goal].map(({ x, y }) => terrain.at(x, y));
  if (!first || !last) return undefined;
  const taken = new Set(avoided.flatMap(({ x, y }) => terrain.at(x, y) ?? []));
  taken.delete(last);

  const stepsLeft = new Map([[last, 0]]);
  for (const [cell, steps] of stepsLeft) {
    if (stepsLeft.has(first)) break;
    for (const way of DIRECTIONS) {
      const { x, y } = ahead(cell, way, -1);
      const from = terrain.at(x, y);
      if (from && !stepsLeft.has(from) && stepFrom(terrain, from, way, taken)) {
        stepsLeft.set(from, steps + 1);
      }
    }
  }

  const length = stepsLeft.get(first);
  if (length === undefined) return undefined;
  const away = ({ x, y }: Tile) => (x - goal.x) ** 2 + (y - goal.y) ** 2;
  const path: Cell[] = [];
  for (let left = length - 1; left >= 0; left--) {
    const from = path.at(-1) ?? first;
    const steps = DIRECTIONS.flatMap((way) => stepFrom(terrain, from, way, taken) ?? []);
    const onward = steps.filter((cell) => stepsLeft.get(cell) === left);
    path.push(onward.reduce((best, cell) => (away(cell) < away(best) ? cell : best)));
  }
  return path;
}
