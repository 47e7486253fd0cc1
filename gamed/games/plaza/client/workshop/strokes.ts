/** What every tool works with: a stroke of the pointer, and the plan that it makes of one. */

import type { Tile } from "../model/iso";
import type { Item } from "../model/item";
import { isGround } from "../model/terrain";
import { type Area, areaOf, type Ghost } from "./fitting";

/** What is under the pointer: a tile of the floor, and the item that is seen there. */
export interface Spot {
  tile: Tile;
  item?: Item;
}

/** A click is a stroke that ends where it begins. */
export interface Stroke {
  from: Spot;
  to: Spot;
}

/** What a stroke would do, to be shown first. */
export interface Plan {
  ghosts?: Ghost[];
  /** Those that it would choose, or else remove. */
  chosen?: Item[];
  doomed?: Item[];
  area?: Area & { fits: boolean; z?: number };
  commit(): void;
}

export interface Tool {
  /** Whether a drag from there is a stroke. Any other moves the camera. */
  drags(from: Spot): boolean;
  plan(stroke: Stroke): Plan;
}

/** Pointing at the side of a crate means the top of its stack. */
export const restOf = ({ tile, item }: Spot): Tile =>
  item?.kind.stackable && item.kind.height ? item : tile;

export function areaSwept({ from, to }: Stroke): Area & { fits: boolean } {
  const base = ({ tile, item }: Spot) => (item && !isGround(item.kind) ? item : tile);
  return { ...areaOf(base(from), base(to)), fits: true };
}
