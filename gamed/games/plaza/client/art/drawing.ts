/** How a kind of furniture is drawn. */

import type { Box } from "../model/iso";
import type { Item } from "../model/item";
import type { Pen } from "./pen";

/** A part that takes its own place in the depth order, so that people can stand within an item. */
export interface Piece {
  across?: number;
  ahead?: number;
  /** Draws about the item's centre. `flash` is 0 when dark, and alternates 1 and 2 when lit. */
  draw(pen: Pen, item: Item, flash: number): void;
}

export interface Drawing {
  box: Box;
  pieces: readonly Piece[];
  isLit?(item: Item, now: number): boolean;
}
