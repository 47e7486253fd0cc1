/** Counters, team scores and the timer. Displays face the viewer, however they are turned. */

import { around } from "../model/iso";
import { clockText, colourOf } from "../model/item";
import { darker, STEEL, teamColour, WHITE } from "./colour";
import type { Drawing } from "./drawing";
import { emblem } from "./emblems";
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

export const teamScore: Drawing = {
  box: around(30, 84, 16),
  pieces: [
    ...counter.pieces,
    {
      draw(pen, item) {
        const team = colourOf(item);
        emblem(pen, team, 0, -71, 6).stroke(WHITE, 3).fill(teamColour(team));
      },
    },
  ],
};
