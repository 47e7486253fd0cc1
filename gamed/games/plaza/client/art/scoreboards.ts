/** Counters, the timer and WIRED's trigger. Displays face the viewer, however they are turned. */

import { around } from "../model/iso";
import { clockText, colourOf } from "../model/item";
import { darker, GOLD, STEEL, teamColour, WHITE } from "./colour";
import type { Drawing } from "./drawing";
import type { Pen } from "./pen";

function board(pen: Pen, halfWidth: number, colour: string, title: string, reading: string): void {
  const wide = halfWidth * 32 - 2;
  pen.shadow(wide + 12);
  for (const x of [0.14 - halfWidth, halfWidth - 0.14]) {
    pen.block([x - 0.05, x + 0.05], [-0.05, 0.05], [0, 2.5], STEEL);
  }
  pen.block([-halfWidth, halfWidth], [-0.1, 0.1], [2.5, 10], colour);
  pen.onWall(0.1, 10, () => {
    pen.text(title, 0, 7.5, 10, WHITE, wide * 2 - 1);
    pen.rect(-wide, 14, wide * 2, 28.5, 3).fill("#12142b");
    pen.text(reading, 0, 28.5, 23, "#fff1b8", wide * 2 - 3);
  });
}

export const counter: Drawing = {
  box: around(30, 74, 16),
  pieces: [
    {
      draw(pen, item) {
        const colour = darker(teamColour(colourOf(item)), 0.08);
        board(pen, 0.49, colour, colourOf(item).toUpperCase(), String(item.state));
      },
    },
  ],
};

export const timer: Drawing = {
  box: around(44, 82, 24),
  pieces: [{ draw: (pen, item) => board(pen, 0.97, "#59639f", "TIME", clockText(item.state)) }],
};

export const trigger: Drawing = {
  box: around(44, 66, 22),
  isLit: (item, now) => now < item.litUntil,
  pieces: [
    {
      draw(pen, _item, flash) {
        const light = ["#a98a4a", GOLD, "#ffffff"][flash] ?? GOLD;
        pen.shadow(28);
        pen.block([-0.32, 0.32], [-0.32, 0.32], [0, 3], "#5d6699");
        pen.onWall(0.32, 1.5, () => {
          pen.polygon([2, -7], [-5, 1], [-1, 1], [-2, 7], [5, -1], [1, -1]).fill(GOLD);
        });
        pen.oval(0, -18, 10, 5).solid(STEEL);
        pen.arc(0, -19, 7, 0.47, 1.03).solid(light);
        pen.oval(-2.5, -22.5, 2, 1.2, -0.6).fill("#ffffffaa");
        if (flash) pen.glow(0, -22, 42, 42, `${GOLD}bb`);
      },
    },
  ],
};
