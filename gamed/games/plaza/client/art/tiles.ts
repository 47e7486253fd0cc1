/** The floors that games are played on. Each draws one tile, in tiles, already clipped. */

import type { Box, Tile } from "../model/iso";
import { holdOn, type Item } from "../model/item";
import { darker, GOLD, INK, lighter, mix, noise, STEEL, teamColour, WHITE } from "./colour";
import { emblem } from "./emblems";
import type { Pen } from "./pen";
import type { Surface } from "./surfaces";

const UNLIT = "#4a5396";

/** Draws about the tile's centre, on a bed of one colour. */
const tile = (bed: string, draw: (pen: Pen, item: Item, tile: Tile) => void): Surface => ({
  rim: [],
  draw(pen: Pen, at: Tile, _patch: Box, item: Item) {
    pen.aside((context) => {
      context.translate(at.x, at.y);
      pen.rect(-0.52, -0.52, 1.04, 1.04).fill(bed);
      draw(pen, item, at);
    });
  },
});

const pad = (pen: Pen, half: number) => pen.rect(-half, -half, half * 2, half * 2, 0.09);
const upright = (pen: Pen) => pen.context.rotate(-Math.PI / 4);

/** A stage shows in shape too: a small outline, a large one in a frame, then solid. */
const banzai = tile("#272c5e", (pen, item) => {
  const { team, stage } = holdOn(item);
  if (!team) {
    pad(pen, 0.45).fill(UNLIT);
    pad(pen, 0.3).stroke("#606bb3", 0.035);
    return;
  }
  const colour = teamColour(team);
  pad(pen, 0.45).fill(mix(UNLIT, colour, [0.3, 0.58, 1][stage] ?? 1));
  if (stage > 0) pad(pen, 0.41).stroke(lighter(colour, stage === 2 ? 0.55 : 0.1), 0.06);
  upright(pen);
  emblem(pen, team, 0, 0, [0.14, 0.22, 0.27][stage] ?? 0);
  if (stage === 2) pen.fill(WHITE);
  else pen.stroke(lighter(colour, 0.45), 0.055);
});

const ice = tile("#8fc3ea", (pen, _item, { x, y }) => {
  pad(pen, 0.475).fill((x + y) % 2 ? "#d3f0fd" : "#c3e8fa");
  const at = noise(x, y) * 0.3 - 0.25;
  pen.path([at - 0.08, 0.22], [at + 0.08, -0.24]).stroke("#ffffff99", 0.06);
  pen.path([at + 0.1, 0.12], [at + 0.18, -0.12]).stroke("#ffffff77", 0.03);
});

const light = tile("#2a2547", (pen, { state }) => {
  pad(pen, 0.44).fill(state ? "#ff9d3b" : "#4d4672");
  if (state) pen.glow(0, 0, 0.6, 0.6, "#fff3b0ff");
  upright(pen);
  if (state)
    pen
      .polygon(
        [0.08, -0.32],
        [-0.2, 0.06],
        [-0.03, 0.06],
        [-0.08, 0.32],
        [0.2, -0.06],
        [0.03, -0.06],
      )
      .fill("#d9541e");
  else pen.oval(0, 0, 0.12).stroke("#6b6399", 0.04);
});

const finish = tile(WHITE, (pen) => {
  for (let square = 0; square < 16; square++) {
    const [x, y] = [square % 4, Math.floor(square / 4)];
    if ((x + y) % 2) pen.rect(x / 4 - 0.5, y / 4 - 0.5, 0.25, 0.25).fill(INK);
  }
});

const plate = tile("#00000000", (pen) => {
  pad(pen, 0.42).fill("#8f9acb").stroke(STEEL, 0.05);
  pen.oval(0, 0, 0.27).fill("#52d69b").stroke(darker("#52d69b", 0.45), 0.05);
  pen.oval(-0.03, -0.03, 0.14).fill("#a5f0cc");
});

const exit = tile("#1f7f6e", (pen) => {
  pad(pen, 0.42).stroke("#a5f0cc", 0.04);
  pen.context.scale(1 / 32, 1 / 32);
  pen.text("OUT", 0, 0, 11, WHITE);
});

export const GAME_TILES: Record<string, Surface> = {
  banzai_tile: banzai,
  freeze_tile: ice,
  freeze_exit: exit,
  light_tile: light,
  finish: { ...finish, rim: [GOLD] },
  plate,
};
