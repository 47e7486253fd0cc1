/** The furniture of Battle Banzai and Freeze. */

import { FUSE_TICKS, upgradeIn } from "../model/freeze";
import { around } from "../model/iso";
import { colourOf } from "../model/item";
import { cycleAt } from "../view/motion";
import { ALARM, darker, GOLD, INK, lighter, noise, teamColour, WHITE } from "./colour";
import type { Drawing, Piece } from "./drawing";
import { drawUpgrade, emblem } from "./emblems";
import { type Pen, TURN } from "./pen";

const SWIRL_FRAMES = 12;
const BOB_FRAMES = 8;

/** It is low, since it often stands between the viewer and the arena. */
export function teamGate(material: string): Drawing {
  const post = (across: number): Piece => ({
    across: across * 1.2,
    draw(pen, item) {
      const [team, colour] = [colourOf(item), teamColour(colourOf(item))];
      pen.block([across - 0.08, across + 0.08], [-0.08, 0.08], [0, 4.5], material);
      pen.path(pen.at(across, 0, 0.8), pen.at(across, 0, 3.6)).stroke(lighter(colour, 0.2), 2.5);
      emblem(pen, team, ...pen.at(across, 0, 5.8), 6.5)
        .stroke(WHITE, 3.5)
        .fill(colour);
    },
  });
  return {
    box: around(32, 56, 18),
    pieces: [
      {
        flat: true,
        draw(pen, item) {
          const team = colourOf(item);
          pen.onFloor(0, () => {
            pen.rect(-0.44, -0.44, 0.88, 0.88, 0.12).fill(teamColour(team)).stroke(WHITE, 0.05);
            pen.context.rotate(-Math.PI / 4);
            emblem(pen, team, 0, 0, 0.22).fill(WHITE);
          });
        },
      },
      post(-0.5),
      post(0.5),
    ],
  };
}

export const teleport: Drawing = {
  box: around(34, 46, 18),
  phase: (_item, now) => cycleAt(now, SWIRL_FRAMES, 900),
  pieces: [
    {
      flat: true,
      draw(pen, _item, phase) {
        pen.onFloor(0, () => {
          pen.oval(0, 0, 0.44).fill("#2b1466").stroke("#d79bff", 0.07);
          for (let arm = 0; arm < 3; arm++) {
            const from = (arm + phase / SWIRL_FRAMES) / 3;
            pen.arc(0, 0, 0.3, from, from + 0.2).stroke("#4fe3e0", 0.06);
            pen.arc(0, 0, 0.16, -from, 0.18 - from).stroke(WHITE, 0.05);
          }
        });
        pen.rect(-18, -40, 36, 40).fill(pen.fade(-40, 0, "#c77dff00", "#c77dff55"));
      },
    },
  ],
};

export function drawPuck(pen: Pen): void {
  pen.oval(0, -2, 15, 7.5).solid("#c2570f");
  pen.rect(-15, -9, 30, 7).fill("#c2570f");
  pen.oval(0, -9, 15, 7.5).solid("#ff9038");
  pen.oval(0, -9, 9, 4.5).stroke(WHITE, 2);
}

export const block: Drawing = {
  box: around(32, 46, 18),
  phase: (item, now) => (upgradeIn(item) ? cycleAt(now, BOB_FRAMES, 1200) : 0),
  pieces: [
    {
      // Once it is broken, people stand in front of what is left.
      across: -0.6,
      draw(pen, item, phase) {
        const upgrade = upgradeIn(item);
        (item.state ? drawShards : drawIceBlock)(pen);
        if (!upgrade) return;
        pen.shadow(13);
        pen.context.translate(0, -17 + Math.sin((phase / BOB_FRAMES) * TURN) * 2);
        drawUpgrade(pen, upgrade);
      },
    },
  ],
};

function drawShards(pen: Pen): void {
  for (let shard = 0; shard < 6; shard++) {
    const [x, y] = pen.at(noise(shard, 2) * 0.7 - 0.35, noise(shard, 5) * 0.7 - 0.35);
    pen.polygon([x - 3.5, y], [x, y - 3.5], [x + 3.5, y], [x, y + 1.5]);
    pen.fill("#f4fcff").stroke("#8fc3ea", 0.7);
  }
}

function drawIceBlock(pen: Pen): void {
  pen.block([-0.44, 0.44], [-0.44, 0.44], [0, 4], "#63b4f0");
  pen.onFloor(4, () =>
    pen.rect(-0.42, -0.42, 0.84, 0.84, 0.1).fill("#f4fbff").stroke("#a9d8f7", 0.05),
  );
  for (const rotation of [2, 4]) {
    pen.rotation = rotation;
    pen.onWall(0.44, 0, () => {
      pen.path([-8, -5], [-2, -16]).stroke("#ffffff77", 2.5);
      pen.path([-1, -5], [2, -10]).stroke("#ffffff55", 1.5);
    });
  }
}

/** The ring round it empties as the fuse burns. */
export function drawSnowball(pen: Pen, colour: string, fuseTicks: number): void {
  pen.oval(0, 0, 14).stroke(INK, 6).stroke(WHITE, 3.5);
  if (fuseTicks) pen.arc(0, 0, 14, -0.25, fuseTicks / FUSE_TICKS - 0.25).stroke(colour, 3.8);
  pen.oval(0, 0, 10).fill("#b9d9f5");
  pen.oval(-1.2, -1.5, 8.2).fill("#ffffff");
  if (fuseTicks <= 1) pen.text("!", 0, 0, 16, colour);
}

/** A snowball does its own thrower no harm. */
export function drawThreat(pen: Pen, harmful: boolean, urgency: number): void {
  const colour = harmful ? ALARM : GOLD;
  pen.onFloor(0, () => {
    pen.context.globalAlpha = 0.25 + urgency * 0.4;
    pen.rect(-0.43, -0.43, 0.86, 0.86, 0.12).fill(colour);
    pen.context.globalAlpha = 1;
    pen.stroke(darker(colour, 0.15), 0.05);
    if (!harmful) return;
    for (const side of [-0.16, 0.16])
      pen.path([side, 0], [-side, 0], [0, 0], [0, side]).stroke(WHITE, 0.06);
  });
}

/** The ice round a frozen player. */
export function drawFrost(pen: Pen): void {
  pen.context.globalAlpha = 0.55;
  pen.block([-0.33, 0.33], [-0.33, 0.33], [0, 10], "#8fd4ff");
  pen.context.globalAlpha = 1;
  pen
    .path(pen.at(-0.33, 0.33, 10), pen.at(0.33, 0.33, 10), pen.at(0.33, -0.33, 10))
    .stroke(WHITE, 1.3);
  pen.path(pen.at(0.33, 0.33, 10), pen.at(0.33, 0.33)).stroke(WHITE, 1.3);
  pen.path([-16, -22], [-7, -42]).stroke("#ffffffbb", 2.5);
}

export function drawShield(pen: Pen, colour: string): void {
  pen
    .oval(0, -29, 22, 35)
    .fill(`${lighter(colour, 0.5)}44`)
    .stroke(colour, 3)
    .stroke(WHITE, 1.2);
  pen.arc(0, -40, 17, 0.55, 0.68).stroke("#ffffffcc", 2.5);
}
