/** What floors are covered with. Each draws one tile of its patch, in tiles, already clipped. */

import type { Box, Tile } from "../model/iso";
import type { Item } from "../model/item";
import { GOLD, mix, noise, WHITE } from "./colour";
import type { Pen } from "./pen";
import { nth } from "./themes/theme";
import { GAME_TILES } from "./tiles";

export interface Surface {
  draw(pen: Pen, tile: Tile, patch: Box, item: Item, beat: number): void;
  /** The colours of the rim around a patch, from the outside in. */
  rim: readonly string[];
}

function cover(pen: Pen, { x, y }: Tile, colour: string): void {
  pen.rect(x - 0.52, y - 0.52, 1.04, 1.04).fill(colour);
}

/** Calls `draw` at a few spots of a tile, which are the same each time. */
function scatter({ x, y }: Tile, count: number, draw: (x: number, y: number) => void): void {
  for (let spot = 0; spot < count; spot++) {
    draw(x + (noise(x, y, spot) - 0.5) * 0.76, y + (noise(y, x, spot + 9) - 0.5) * 0.76);
  }
}

/** Draws markings about a patch's middle, with its longer side along x. */
function mark(pen: Pen, patch: Box, draw: (long: number, short: number) => void): void {
  const [across, down] = [(patch.right - patch.left) / 2, (patch.bottom - patch.top) / 2];
  if (Math.min(across, down) < 1.5) return;
  pen.aside((context) => {
    context.translate(patch.left + across, patch.top + down);
    if (down > across) context.rotate(Math.PI / 2);
    draw(Math.max(across, down), Math.min(across, down));
  });
}

function tuft(pen: Pen, x: number, y: number, size: number, colour: string): void {
  pen.path([x - size * 1.3, y - size * 0.5], [x, y], [x - size * 0.6, y - size * 1.4]);
  pen.stroke(colour, 0.022);
}

function turf(pen: Pen, tile: Tile, patch: Box): void {
  const green = tile.x % 2 ? "#4cb657" : "#41a64f";
  cover(pen, tile, mix(green, "#8fdc6a", tile.y % 2 ? 0.07 : 0));
  scatter(tile, 5, (x, y) => tuft(pen, x, y, 0.05, "#a5ea8044"));
  mark(pen, patch, (long, short) => {
    const chalk = () => pen.stroke("#e9fbe4", 0.065);
    const [end, side] = [long - 0.14, short - 0.14];
    pen.rect(-end, -side, end * 2, side * 2);
    chalk().path([0, -side], [0, side]);
    chalk().oval(0, 0, short / 3);
    chalk().oval(0, 0, 0.11).fill("#e9fbe4");
    const [deep, wide] = [long * 0.34, short * 0.56];
    for (let half = 0; half < 2; half++) {
      pen.rect(-end, -wide, deep, wide * 2);
      chalk().rect(-end, -wide * 0.62, deep * 0.4, wide * 1.24);
      chalk().arc(-end + deep * 0.7, 0, deep * 0.6, -1 / 6, 1 / 6);
      chalk().arc(-end, -side, 0.4, 0, 0.25);
      chalk().arc(-end, side, 0.4, -0.25, 0);
      chalk()
        .oval(-end + deep * 0.7, 0, 0.07)
        .fill("#e9fbe4");
      pen.context.scale(-1, 1);
    }
  });
}

function ice(pen: Pen, tile: Tile, patch: Box): void {
  cover(pen, tile, (tile.x + tile.y) % 2 ? "#c4ebfb" : "#bce6f9");
  mark(pen, patch, (long, short) => {
    for (const side of [-1, 1]) {
      pen.path([side * long * 0.6, -short], [side * long * 0.6, short]).stroke("#8cc0f0", 0.12);
    }
    const radius = short * 0.42;
    pen.oval(0, 0, radius).stroke("#f2a6bb", 0.07);
    for (let arm = 0; arm < 6; arm++) {
      pen.context.rotate(Math.PI / 3);
      pen.path([0, 0], [radius * 0.78, 0]).stroke(WHITE, 0.07);
      pen.path([radius * 0.62, -radius * 0.18], [radius * 0.44, 0], [radius * 0.62, radius * 0.18]);
      pen.stroke(WHITE, 0.06);
    }
  });
  for (
    let streak = patch.left + patch.top + 1;
    streak < patch.right + patch.bottom;
    streak += 3.7
  ) {
    pen.path([streak - patch.top, patch.top], [streak - patch.bottom, patch.bottom]);
    pen.stroke("#ffffff30", 0.55);
  }
  scatter(tile, 1, (x, y) => {
    const turn = noise(x, y);
    pen.arc((x + tile.x) / 2, (y + tile.y) / 2, 0.28, turn, turn + 0.24).stroke("#ffffffaa", 0.02);
  });
}

function rollerRink(pen: Pen, tile: Tile, patch: Box): void {
  cover(pen, tile, (tile.x + tile.y) % 2 ? "#56399f" : "#4b3090");
  scatter(tile, 3, (x, y) => pen.oval(x, y, 0.022).fill("#e6d2ff88"));
  mark(pen, patch, (long, short) => {
    for (const [lane, neon] of ["#ff6fb5", GOLD, "#4fe3e0"].entries()) {
      const inset = short * (0.2 + lane * 0.17);
      const [x, y] = [long - inset, short - inset];
      pen.rect(-x, -y, x * 2, y * 2, y);
      pen.stroke(`${neon}30`, 0.26).stroke(neon, 0.07);
    }
    pen.context.rotate(-Math.PI / 4);
    pen.star(0, 0, short * 0.3).fill("#ff9bd0");
  });
}

function meadow(pen: Pen, tile: Tile): void {
  cover(pen, tile, (tile.x + tile.y) % 2 ? "#9bd867" : "#91d160");
  scatter(tile, 6, (x, y) => tuft(pen, x, y, 0.075, "#5fab48"));
  scatter({ x: tile.x + 0.01, y: tile.y }, Math.floor(noise(tile.x, tile.y) * 3), (x, y) => {
    const colour = ["#ffffff", "#ffb3d6", "#d3bcff"][Math.floor(noise(y, x) * 3)] ?? WHITE;
    for (let petal = 0; petal < 5; petal++) {
      const angle = petal * 1.257;
      pen.oval(x + Math.cos(angle) * 0.06, y + Math.sin(angle) * 0.06, 0.045).fill(colour);
    }
    pen.oval(x, y, 0.035).fill("#f7b32b");
  });
}

function rug(pen: Pen, tile: Tile): void {
  const { x, y } = tile;
  const diamond = (size: number) =>
    pen.polygon([x - size, y], [x, y - size], [x + size, y], [x, y + size]);
  cover(pen, tile, "#c8475f");
  diamond(0.3).fill("#b23955").stroke("#e9876f", 0.03);
  diamond(0.09).fill("#f7c873");
}

const DISCO = ["#ff4fa8", "#3fe0f0", GOLD, "#a875ff"];

/** Rings of colour spread from its middle. */
function danceFloor(pen: Pen, tile: Tile, patch: Box, _item: Item, beat: number): void {
  const { x, y } = tile;
  const away =
    Math.abs(x - (patch.left + patch.right) / 2) + Math.abs(y - (patch.top + patch.bottom) / 2);
  const colour = nth(DISCO, Math.floor(away) + DISCO.length - beat);
  cover(pen, tile, "#1c1642");
  pen.rect(x - 0.45, y - 0.45, 0.9, 0.9, 0.08).fill(mix(colour, "#1c1642", 0.25));
  pen.glow(x, y, 0.45, 0.45, `${mix(colour, WHITE, 0.55)}dd`);
}

function water(pen: Pen, tile: Tile): void {
  cover(pen, tile, (tile.x + tile.y) % 2 ? "#4fcbe0" : "#49c5de");
  scatter(tile, 2, (x, y) => pen.arc(x - 0.1, y - 0.1, 0.16, 0, 0.25).stroke("#ffffff99", 0.03));
}

export const SURFACES: Record<string, Surface> = {
  ...GAME_TILES,
  turf: { draw: turf, rim: [] },
  rug: { draw: rug, rim: ["#a2324e", "#f7c873"] },
  dance_tile: { draw: danceFloor, rim: ["#cfd6ee"] },
  water_tile: { draw: water, rim: [WHITE, "#a5ecf0"] },
  icetag_field: { draw: ice, rim: ["#5c9fe0", WHITE] },
  rollerskate_field: { draw: rollerRink, rim: ["#2e1e63", "#ff6fb5"] },
  bunnyrun_field: { draw: meadow, rim: ["#8c6239", "#66b34c"] },
};
