/** Freeze's upgrades, and how far a snowball's burst goes. */

import type { Fighter, Upgrade } from "../messages.gen";
import { ahead, type Tile } from "./iso";
import { type Item, isWalkable } from "./item";
import type { Terrain } from "./terrain";

const UPGRADES: Upgrade[] = ["reach", "snowball", "diagonal", "all_rays", "life", "shield"];
const DIRECTIONS = {
  straight: [0, 2, 4, 6],
  diagonal: [1, 3, 5, 7],
  all: [0, 1, 2, 3, 4, 5, 6, 7],
};

export const LIVES = 3;
export const FUSE_TICKS = 4;

export const isIce = (item: Item) => item.kind.actions.includes("throw");

export function upgradeIn({ kind, state }: Item): Upgrade | undefined {
  return kind.name === "freeze_block" ? UPGRADES[state - 2] : undefined;
}

/** A ray ends on a whole block, and before all else but ice. */
export function blast(terrain: Terrain, centre: Tile, power: Pick<Fighter, "reach" | "rays">) {
  const tiles = [centre];
  for (const direction of DIRECTIONS[power.rays]) {
    for (let step = 1; step <= power.reach; step++) {
      const tile = ahead(centre, direction, step);
      const top = terrain.topAt(tile);
      if (!top || !isIce(top)) break;
      tiles.push(tile);
      if (!isWalkable(top)) break;
    }
  }
  return tiles;
}
