/** Where a room's back walls stand: on each far edge that has no floor behind it to hide. */

import type { Tile } from "./iso";
import type { Cell, Terrain } from "./terrain";

/** A straight stretch at one height, from the tile that is furthest back. */
export interface Wall extends Tile {
  /** It is on its tiles' -x edge, on the left of the picture. Otherwise it is on their -y edge. */
  left: boolean;
  length: number;
  floor: number;
  /** It opens on the door's tile, which lies behind it. */
  doorway: boolean;
}

const found = new WeakMap<Terrain, Wall[]>();

/** From the back to the front. */
export function wallsOf(terrain: Terrain): Wall[] {
  const walls =
    found.get(terrain) ??
    joined(withDoorway(terrain) ?? edgesOf(terrain.cells)).sort(
      (one, other) => one.x + one.y - other.x - other.y,
    );
  found.set(terrain, walls);
  return walls;
}

export const doorwayOf = (terrain: Terrain) => wallsOf(terrain).find(({ doorway }) => doorway);

/** A door that sticks out of the room is seen through the edge before it, and the next along. */
function withDoorway(terrain: Terrain): Wall[] | undefined {
  const porch = terrain.at(terrain.door.x, terrain.door.y);
  const edges = edgesOf(terrain.cells.filter((cell) => cell !== porch));
  for (const left of [true, false]) {
    const edgeAt = (x: number, y: number) =>
      edges.find((edge) => edge.left === left && edge.x === x && edge.y === y);
    const first = porch && edgeAt(porch.x + Number(left), porch.y + Number(!left));
    const second = porch && edgeAt(porch.x + 1, porch.y + 1);
    if (!first || !second) continue;
    const doorway = { ...first, length: 2, floor: porch.floor, doorway: true };
    return [...edges.filter((edge) => edge !== first && edge !== second), doorway];
  }
  return undefined;
}

/** The first tile of each row and column has a wall, unless an earlier one reaches further out. */
function edgesOf(cells: readonly Cell[]): Wall[] {
  return [true, false].flatMap((left) => {
    const [along, inwards] = left ? (["y", "x"] as const) : (["x", "y"] as const);
    const firsts: Cell[] = [];
    for (const cell of cells) firsts[cell[along]] ??= cell;
    let outmost = Infinity;
    return firsts.flatMap((cell) => {
      if (cell[inwards] > outmost) return [];
      outmost = cell[inwards];
      return { x: cell.x, y: cell.y, floor: cell.floor, left, length: 1, doorway: false };
    });
  });
}

function joined(edges: Wall[]): Wall[] {
  const walls: Wall[] = [];
  for (const edge of edges) {
    const last = walls.at(-1);
    if (last && continues(last, edge)) last.length++;
    else walls.push(edge);
  }
  return walls;
}

function continues({ x, y, left, length, floor }: Wall, edge: Wall): boolean {
  const next = left ? edge.x === x && edge.y === y + length : edge.y === y && edge.x === x + length;
  return next && edge.left === left && edge.floor === floor && !edge.doorway;
}
