/** Draws a room's back walls, in its theme's style. */

import { type Box, HALF_WIDTH, overlaps, project, QUARTER } from "../model/iso";
import type { Wall } from "../model/walls";
import { GOLD } from "./colour";
import type { Pen } from "./pen";
import { WALL_HEIGHT, type WallStyle } from "./themes/theme";

const THICK = 0.22;
const BAY_TILES = 3;

/** Draws those that reach into `view`, from height `base` up. */
export function drawWalls(
  pen: Pen,
  walls: readonly Wall[],
  style: WallStyle,
  base: number,
  view: Box,
): void {
  for (const wall of walls) {
    const { x, y, left, length, floor } = wall;
    const width = length * HALF_WIDTH;
    // Its face is drawn from the end that is on the left of the picture.
    const start = project(x - 0.5, y - 0.5 + (left ? length : 0), floor);
    const top = -WALL_HEIGHT - width / 2 - 16;
    const box = { left: -16, right: width + 16, top, bottom: width / 2 + (floor - base) * QUARTER };
    if (!overlaps(box, start, view)) continue;
    drawBody(
      pen,
      wall,
      style.trim,
      base,
      walls.some((one) => one !== wall && one.x === x && one.y === y),
    );
    pen.aside((context) => {
      context.transform(1, left ? -0.5 : 0.5, 0, 1, ...start);
      pen.rect(0, -WALL_HEIGHT, width, WALL_HEIGHT).inside(() => drawFace(pen, wall, style));
    });
  }
}

/** In a `corner` the left wall reaches back, to fill the gap between the two. */
function drawBody(pen: Pen, wall: Wall, colour: string, base: number, corner: boolean): void {
  const { x, y, left, length, floor } = wall;
  const height = [base, floor + WALL_HEIGHT / QUARTER] as const;
  pen.aside((context) => {
    context.translate(...project(x - 0.5, y - 0.5));
    pen.rotation = 4;
    if (left) pen.block([-THICK, 0], [corner ? -THICK : 0, length], height, colour);
    else pen.block([0, length], [-THICK, 0], height, colour);
  });
}

function drawFace(pen: Pen, { x, y, left, length, doorway }: Wall, style: WallStyle): void {
  const width = length * HALF_WIDTH;
  style.cover(pen, width);
  const bays = Math.floor(length / BAY_TILES);
  for (let bay = 0; bay < bays; bay++) {
    pen.aside((context) => {
      context.translate(((bay + 0.5) * width) / bays, 0);
      style.hang(pen, bay + Math.floor(left ? 2 + y / BAY_TILES : x / BAY_TILES));
    });
  }
  pen.rect(0, -WALL_HEIGHT, width, WALL_HEIGHT).fill(left ? "#1d174526" : "#1d174508");
  if (doorway) drawDoorway(pen, width, style.trim);
}

function drawDoorway(pen: Pen, width: number, frame: string): void {
  const opening = () => pen.rect(2, -102, width - 4, 106, [22, 22, 0, 0]);
  opening().fill(pen.fade(-102, 0, "#2c1f4f", "#8a5a6b", "#f0b97a", "#c99a6b"));
  pen.inside(() => pen.glow(width / 2, -34, 34, 50, "#fff0c088"));
  opening().rod(frame, 4);
  pen.star(width / 2, -100, 6).solid(GOLD);
}
