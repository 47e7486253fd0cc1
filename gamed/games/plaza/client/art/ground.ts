/** Draws the terrain: walls, paving, cliffs, and whatever is laid on them. */

import type { KindOfItem } from "../messages.gen";
import { around, type Box, overlaps, type Point, project, QUARTER, type Tile } from "../model/iso";
import { type Item, sizeOf, tilesOf } from "../model/item";
import type { Cell, Layer, Terrain } from "../model/terrain";
import { doorwayOf, wallsOf } from "../model/walls";
import { darker, mix, noise, WOOD } from "./colour";
import { type Drawing, whole } from "./drawing";
import type { Pen } from "./pen";
import { SURFACES } from "./surfaces";
import { nth, slab, type Theme } from "./themes/theme";
import { drawWalls } from "./walls";

const BASE = -4;
const ROOTS = 9;
const LIGHT_TILES = 5;
const WHOLE = [-0.5, 0.5] as const;

/** What the ground's picture depends on, besides the terrain. */
export interface Setting {
  theme: Theme;
  /** The step that dance floors have come to. */
  beat: number;
}

/** Draws the part of the ground that lies in `view`. */
export function drawGround(pen: Pen, terrain: Terrain, { theme, beat }: Setting, view: Box): void {
  if (theme.walls) drawWalls(pen, wallsOf(terrain), theme.walls, BASE, view);
  const doorway = theme.walls && doorwayOf(terrain);
  const porch = doorway && terrain.at(terrain.door.x, terrain.door.y);
  if (porch) pen.onFloor(porch.floor, () => drawThreshold(pen, theme, porch, doorway.left));
  for (const cell of terrain.cells) {
    const box = around(34, cell.top * QUARTER + 18, 18 + (ROOTS - BASE) * QUARTER);
    if (!overlaps(box, project(cell.x, cell.y), view)) continue;
    if (cell !== porch || !doorway?.left) drawCliff(pen, terrain, theme, cell, 0, 1);
    if (cell !== porch || doorway?.left) drawCliff(pen, terrain, theme, cell, 1, 0);
    pen.onFloor(cell.floor, () => drawPaving(pen, terrain, theme, cell));
    drawCover(pen, terrain, cell, beat);
  }
}

/** Draws what is laid on a cell. */
export function drawCover(pen: Pen, terrain: Terrain, cell: Cell, beat: number): void {
  for (const layer of cell.layers) {
    const { name } = layer.item.kind;
    drawLayer(pen, cell, layer, beat, (dx, dy) => !terrain.layerAt(cell.x + dx, cell.y + dy, name));
  }
}

/** The part of the picture that a cell has a say in, with its neighbours' rims and cliffs. */
export function reachOf({ x, y, top }: Cell): Box {
  const [across, down] = project(x, y);
  const bottom = down + 36 + (ROOTS - BASE) * QUARTER;
  return { left: across - 68, right: across + 68, top: down - top * QUARTER - 36, bottom };
}

/** A piece of ground by itself: in the catalogue, or on top of something that is none. */
export function loneGround({ width, depth, height }: KindOfItem): Drawing {
  const span = (width + depth) * 8 + 2;
  return whole(around(span * 2, span + height * QUARTER, span), (pen, placed) => {
    const item = { ...placed, x: 0, y: 0, z: 0 };
    const [across, down] = sizeOf(item);
    const patch = { left: -0.5, top: -0.5, right: across - 0.5, bottom: down - 0.5 };
    pen.context.translate(...project((1 - across) / 2, (1 - down) / 2));
    for (const { x, y } of tilesOf(item)) {
      const open = (dx: number, dy: number) => !overlaps(around(0, 0, 0), [x + dx, y + dy], patch);
      drawLayer(pen, { x, y }, { item, patch }, 0, open);
    }
  });
}

/** The outline of a cell's column, from height `low` up. */
export function silhouette({ x, y, top }: Cell, low: number): Point[] {
  return [
    project(x - 0.5, y - 0.5, top),
    project(x + 0.5, y - 0.5, top),
    project(x + 0.5, y - 0.5, low),
    project(x + 0.5, y + 0.5, low),
    project(x - 0.5, y + 0.5, low),
    project(x - 0.5, y + 0.5, top),
  ];
}

function drawCliff(
  pen: Pen,
  terrain: Terrain,
  theme: Theme,
  cell: Cell,
  dx: number,
  dy: number,
): void {
  const { lip, face, roots } = theme.cliff;
  const { x, y, floor } = cell;
  const beside = terrain.at(x + dx, y + dy);
  const foot = beside?.floor ?? BASE;
  if (foot >= floor) return;
  const edge = (along: number, z: number) => project(x + 0.5 - along * dy, y + 0.5 - along * dx, z);
  const shade = (colour: string) => darker(colour, dx ? 0.36 : 0.12);
  const band = (from: number, to: number, high: number, low: number) =>
    pen.polygon(edge(from, high), edge(to, high), edge(to, low), edge(from, low));

  if (!beside && roots) {
    const tip = (seed: number) => BASE - 2 - noise(x, y, seed + dx) * (ROOTS - 2);
    const rock = shade(mix(...roots, noise(x, y)));
    const jags = [edge(1, BASE - 2), edge(0.72, tip(1)), edge(0.5, BASE - 3), edge(0.25, tip(3))];
    pen.polygon(edge(0, BASE), edge(1, BASE), ...jags, edge(0, BASE - 2));
    pen.fill(rock).stroke(rock, 0.8);
  }
  band(0, 1, floor, foot).fill(shade(face)).stroke(shade(face), 0.6);
  for (let z = floor; z > foot; z -= 2) {
    const joint = z % 4 ? 0.25 : 0.75;
    pen.path(edge(0, z - 2), edge(1, z - 2)).stroke("#2a1f5530", 1);
    pen.path(edge(joint, z), edge(joint, z - 2)).stroke("#2a1f5530", 1);
  }
  band(0, 1, floor, floor - 0.7).fill(shade(lip));
}

/** The half tile beside the door's, which a doorway also shows. */
function drawThreshold(pen: Pen, theme: Theme, porch: Cell, left: boolean): void {
  const [x, y] = left ? [porch.x, porch.y + 1] : [porch.x + 1, porch.y];
  const corner: Point = left ? [x + 0.5, y - 0.5] : [x - 0.5, y + 0.5];
  pen.polygon([x - 0.5, y - 0.5], corner, [x + 0.5, y + 0.5]);
  pen.inside(() => theme.pave(pen, { ...porch, x, y }));
}

function drawPaving(pen: Pen, terrain: Terrain, theme: Theme, cell: Cell): void {
  const { x, y, floor } = cell;
  theme.pave(pen, cell);
  if (theme.lights) {
    const [column, row] = [Math.floor(x / LIGHT_TILES), Math.floor(y / LIGHT_TILES)];
    const middle = (pool: number) => (pool + 0.5) * LIGHT_TILES - 0.5;
    const [colour, reach] = [nth(theme.lights, column + row * 2), LIGHT_TILES / 2];
    slab(pen, cell).inside(() => pen.glow(middle(column), middle(row), reach, reach, colour));
  }
  const higher = (dx: number, dy: number) =>
    (terrain.at(x + dx, y + dy)?.floor ?? (theme.walls ? Infinity : 0)) > floor;
  for (const reach of [0.1, 0.2, 0.32]) {
    if (higher(0, -1)) pen.rect(x - 0.5, y - 0.5, 1, reach).fill("#2a1f5514");
    if (higher(-1, 0)) pen.rect(x - 0.5, y - 0.5, reach, 1).fill("#2a1f5514");
  }
}

/** `open` says whether the patch ends on a side. */
function drawLayer(
  pen: Pen,
  cell: Tile,
  { item, patch }: Layer,
  beat: number,
  open: (dx: number, dy: number) => boolean,
): void {
  const { x, y } = cell;
  const surface = SURFACES[item.kind.name];
  if (!surface) {
    pen.aside((context) => {
      context.translate(...project(x, y, item.z));
      drawWoodwork(pen, item);
    });
    return;
  }
  pen.onFloor(item.z, () => {
    // Neighbours overlap a little, or the floor would show through the seam.
    pen.rect(x - 0.52, y - 0.52, 1.04, 1.04).inside(() => {
      if (patch) surface.draw(pen, cell, patch, item, beat);
      for (const [ring, colour] of [...surface.rim.entries()].reverse()) {
        const wide = 0.09 + ring * 0.06;
        if (open(0, -1)) pen.rect(x - 0.52, y - 0.52, 1.04, wide).fill(colour);
        if (open(0, 1)) pen.rect(x - 0.52, y + 0.52 - wide, 1.04, wide).fill(colour);
        if (open(-1, 0)) pen.rect(x - 0.52, y - 0.52, wide, 1.04).fill(colour);
        if (open(1, 0)) pen.rect(x + 0.52 - wide, y - 0.52, wide, 1.04).fill(colour);
      }
    });
  });
}

/** A platform or a crate. */
function drawWoodwork(pen: Pen, { kind }: Item): void {
  const tall = kind.height * QUARTER;
  const frame = darker(WOOD, 0.3);
  pen.block(WHOLE, WHOLE, [0, kind.height], WOOD);
  pen.onFloor(kind.height, () => {
    for (const y of [-0.25, 0, 0.25]) pen.path([-0.48, y], [0.48, y]).stroke("#8a5a3566", 0.025);
    pen.rect(-0.48, -0.48, 0.96, 0.96).stroke("#8a5a3588", 0.035);
  });
  for (const rotation of [2, 4]) {
    pen.rotation = rotation;
    pen.onWall(0.5, 0, () => {
      pen.rect(-14.5, 1.5 - tall, 29, tall - 3).stroke(frame, 2.4);
      if (kind.name !== "crate") return;
      pen.path([-14, -2], [14, 2 - tall]).stroke(frame, 2.4);
      pen.path([14, -2], [-14, 2 - tall]).stroke(frame, 2.4);
    });
  }
}
