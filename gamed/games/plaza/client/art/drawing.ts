/** How a kind of furniture is drawn. */

import type { Box } from "../model/iso";
import type { Item } from "../model/item";
import type { Pen } from "./pen";

/** A part that takes its own place in the depth order, so that people can stand within an item. */
export interface Piece {
  across?: number;
  ahead?: number;
  /** It lies on the floor, under anyone who is near. */
  flat?: boolean;
  /** Draws about the item's centre. */
  draw(pen: Pen, item: Item, phase: number): void;
}

export interface Drawing {
  box: Box;
  pieces: readonly Piece[];
  /** Which of its few pictures a moving or flashing thing shows now. */
  phase?(item: Item, now: number): number;
}

export const whole = (box: Box, draw: Piece["draw"]): Drawing => ({ box, pieces: [{ draw }] });
