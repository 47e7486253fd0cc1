/** WIRED's box, and the things that rules work. */

import { around } from "../model/iso";
import { cycleAt, flashAt } from "../view/motion";
import { ALARM, GOLD, INK, STEEL, WHITE } from "./colour";
import type { Drawing } from "./drawing";
import { TURN } from "./pen";

const ON = "#52d69b";
const BLADES = 4;
const SPIN_FRAMES = 8;

export const rule: Drawing = {
  box: around(32, 50, 18),
  phase: (item, now) => (now < item.litUntil ? flashAt(now) : 0),
  pieces: [
    {
      draw(pen, _item, flash) {
        const light = ["#a98a4a", GOLD, "#fff1b8"][flash] ?? GOLD;
        pen.shadow(28);
        pen.block([-0.32, 0.32], [-0.32, 0.32], [0, 3], "#5d6699");
        pen.onWall(0.32, 1.5, () => {
          pen.polygon([2, -7], [-5, 1], [-1, 1], [-2, 7], [5, -1], [1, -1]).fill(GOLD);
        });
        pen.oval(0, -18, 10, 5).solid(STEEL);
        pen.arc(0, -19, 7, 0.47, 1.03).solid(light);
        pen.oval(-2.5, -22.5, 2, 1.2, -0.6).fill("#ffffffaa");
        if (flash) pen.glow(0, -22, 26, 26, `${GOLD}bb`);
      },
    },
  ],
};

export const lever: Drawing = {
  box: around(28, 52, 16),
  pieces: [
    {
      draw(pen, { state }) {
        const knob = pen.at(state ? 0.34 : -0.34, 0, 6.2);
        pen.shadow(24);
        pen.block([-0.3, 0.3], [-0.24, 0.24], [0, 3], "#f0b23c");
        pen.onWall(0.24, 1.5, () => pen.text(state ? "ON" : "OFF", 0, 0, 9, INK, 18));
        pen.path(pen.at(-0.18, 0, 3), pen.at(0.18, 0, 3)).stroke(INK, 4);
        pen.path(pen.at(0, 0, 3), knob).rod("#cfdcf2", 2.6);
        pen.oval(...knob, 5).solid(state ? ON : ALARM);
      },
    },
  ],
};

export const door: Drawing = {
  box: around(30, 72, 18),
  pieces: [
    {
      across: -0.6,
      draw(pen, { state }) {
        pen.path(pen.at(-0.45, 0), pen.at(0.45, 0)).stroke(state ? ON : INK, 4);
        pen.block([-0.5, -0.38], [-0.1, 0.1], [0, 8], STEEL);
        pen.oval(...pen.at(-0.44, 0, 8.5), 3).solid(state ? ON : ALARM);
      },
    },
    {
      across: 0.5,
      draw(pen, { state }) {
        if (!state) {
          pen.block([-0.38, 0.38], [-0.05, 0.05], [0, 7.5], "#8f9acb");
          pen.onWall(0.05, 0, () => {
            pen
              .rect(-12, -29, 24, 12)
              .fill(GOLD)
              .inside(() => {
                for (let x = -18; x < 16; x += 9) pen.path([x, -15], [x + 9, -31]).stroke(INK, 3.5);
              });
          });
        }
        pen.block([0.38, 0.5], [-0.1, 0.1], [0, 8], STEEL);
        pen.oval(...pen.at(0.44, 0, 8.5), 3).solid(state ? ON : ALARM);
      },
    },
  ],
};

export const spinner: Drawing = {
  box: around(30, 20, 16),
  phase: (_item, now) => cycleAt(now, SPIN_FRAMES, 260),
  pieces: [
    {
      flat: true,
      draw(pen, _item, phase) {
        pen.onFloor(0, () => pen.oval(0, 0, 0.47).fill(INK).stroke(ALARM, 0.06));
        pen.onFloor(0.5, () => {
          pen.context.rotate((phase / SPIN_FRAMES / BLADES) * TURN);
          for (let blade = 0; blade < BLADES; blade++) {
            pen.context.rotate(TURN / BLADES);
            pen
              .polygon([0, 0], [0.22, -0.2], [0.5, 0], [0.16, 0.1])
              .fill(ALARM)
              .stroke(WHITE, 0.035);
          }
          pen.oval(0, 0, 0.11).fill(GOLD);
        });
      },
    },
  ],
};
