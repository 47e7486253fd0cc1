/** What a theme draws. */

import type { Tile } from "../../model/iso";
import type { Cell } from "../../model/terrain";
import type { Pen } from "../pen";

/** In the picture's units. */
export const WALL_HEIGHT = 108;

export interface WallStyle {
  /** Of its top and its ends, and of the doorway's frame. */
  trim: string;
  /** Covers a stretch of wall, 32 to a tile, with y 0 at the floor. It is clipped at the sides. */
  cover(pen: Pen, width: number): void;
  /** Draws the window or ornament of that number about x 0. It has 90 to itself. */
  hang(pen: Pen, number: number): void;
}

export interface Theme {
  title: string;
  drawBackdrop(pen: Pen, width: number, height: number): void;
  /** Draws a tile of floor, in tiles. */
  pave(pen: Pen, cell: Cell): void;
  /** The colours of the floor's sides: the lip, the face, and any rock that hangs beneath. */
  cliff: { lip: string; face: string; roots?: readonly [string, string] };
  /** Pools of light on the floor, as `#rrggbbaa`. */
  lights?: readonly string[];
  walls?: WallStyle;
}

/** Starts a tile's square. It is a little too large, or the backdrop would show at the seams. */
export const slab = (pen: Pen, { x, y }: Tile) => pen.rect(x - 0.51, y - 0.51, 1.02, 1.02);

/** Calls `draw` at even steps along a width. */
export function every(step: number, width: number, draw: (x: number, index: number) => void): void {
  for (let index = 0; index * step <= width; index++) draw(index * step, index);
}

/** Goes round a list. */
export const nth = (colours: readonly string[], index: number) =>
  colours[Math.floor(Math.abs(index)) % colours.length] ?? "#ffffff";
