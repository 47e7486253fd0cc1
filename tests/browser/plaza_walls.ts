/** Prints the walls of some floor plans, and how many of random plans' walls hide any floor. */

import { noise } from "../../gamed/games/plaza/client/art/colour";
import { Terrain } from "../../gamed/games/plaza/client/model/terrain";
import { type Wall, wallsOf } from "../../gamed/games/plaza/client/model/walls";

const terrainOf = (plan: string[], door_x: number, door_y: number) =>
  new Terrain({ plan, door_x, door_y }, []);

const described = (terrain: Terrain) =>
  wallsOf(terrain).map(
    ({ x, y, left, length, doorway }) =>
      `${left ? "left" : "right"} ${doorway ? "doorway" : "wall"} of ${length} at ${x},${y}`,
  );

/** Whether a tile is further back in the same upright strip of the picture as a part of it. */
function hidesFloor({ x, y, left, length }: Wall, { cells }: Terrain): boolean {
  const [from, to] = left ? [x - y - length, x - y] : [x - y, x - y + length];
  return cells.some(
    (cell) => (left ? cell.x < x : cell.y < y) && from <= cell.x - cell.y && cell.x - cell.y <= to,
  );
}

let [walls, hiding] = [0, 0];
for (let seed = 0; seed < 500; seed++) {
  const row = (y: number) =>
    Array.from({ length: 7 }, (_, x) => "xx0001"[Math.floor(noise(x, y, seed) * 6)]);
  const plan = Array.from({ length: 7 }, (_, y) => row(y).join(""));
  const terrain = terrainOf([...plan, "0000000"], 6, 7);
  walls += wallsOf(terrain).length;
  hiding += wallsOf(terrain).filter((wall) => hidesFloor(wall, terrain)).length;
}

console.log(
  JSON.stringify({
    porch: described(terrainOf(["x001", "0000", "x000", "x000"], 0, 1)),
    notches: described(terrainOf(["xx00", "0000", "x000"], 3, 2)),
    walls,
    hiding,
  }),
);
