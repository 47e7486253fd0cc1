/** Furniture to sit on. A back is a piece of its own, so that it can be in front of the sitter. */

import { around } from "../model/iso";
import { darker, GOLD, lighter, STEEL, WHITE, WOOD } from "./colour";
import { type Drawing, type Piece, whole } from "./drawing";
import type { Pen } from "./pen";
import { drum, facesUs, footing, legs } from "./solids";

const WALNUT = "#5f3a32";
const BACK = -0.3;

export const chair: Drawing = {
  box: around(28, 56, 16),
  pieces: [
    {
      draw(pen) {
        footing(pen, 0.27, 0.27);
        legs(pen, 0.22, 0.22, 1.5, WALNUT);
        pen.block([-0.27, 0.27], [-0.25, 0.28], [1.4, 1.8], WALNUT);
        pen.block([-0.23, 0.23], [-0.2, 0.25], [1.8, 2.2], "#d2506a");
      },
    },
    {
      ahead: BACK,
      draw(pen) {
        for (const x of [-0.23, -0.08, 0.08, 0.23]) {
          pen.block([x - 0.03, x + 0.03], [-0.31, -0.25], [1.4, 5], WALNUT);
        }
        pen.block([-0.28, 0.28], [-0.32, -0.24], [4.6, 5.8], WALNUT);
      },
    },
  ],
};

export const stool = whole(around(20, 30, 12), (pen) => {
  pen.shadow(18);
  drum(pen, 8, 0, 0.3, "#aab3d6");
  pen.path([0, -2], [0, -14]).rod("#cfd6ee", 3);
  drum(pen, 12, 2.1, 3, "#ee4a68");
  pen.oval(-2, -19, 6, 2.4).fill("#ffffff44");
});

/** The middles of a seat's places. */
const placesOf = (width: number) =>
  Array.from({ length: width }, (_, place) => place - (width - 1) / 2);

function upholstered(width: number, colour: string): Drawing {
  const end = width / 2 - 0.04;
  const within = (across: number) =>
    [Math.max(across - 0.5, 0.18 - end), Math.min(across + 0.5, end - 0.18)] as const;
  const shade: Piece = { flat: true, draw: (pen) => footing(pen, end, 0.42) };
  const places = placesOf(width).flatMap((across): Piece[] => {
    const [from, to] = within(across);
    const seat = (pen: Pen) => {
      pen.block([from, to], [-0.2, 0.38], [0.2, 1.3], darker(colour, 0.15));
      pen.block([from + 0.015, to - 0.015], [-0.2, 0.41], [1.3, 2.2], lighter(colour, 0.14));
    };
    const back = (pen: Pen) => {
      pen.block([from, to], [-0.42, -0.2], [0.2, 5.2], colour);
      if (!facesUs(pen)) return;
      for (const x of [0.3, 0.7])
        pen.oval(...pen.at(from + (to - from) * x, -0.2, 3.9), 1.2).fill(GOLD);
    };
    return [
      { across, draw: seat },
      { across, ahead: BACK, draw: back },
    ];
  });
  const arms = [-1, 1].map(
    (side): Piece => ({
      across: side * end,
      draw: (pen) =>
        pen.block([side * (end - 0.18), side * end], [-0.42, 0.42], [0.2, 3.4], colour),
    }),
  );
  return {
    box: around(20 + width * 16, 48 + width * 8, 12 + width * 8),
    pieces: [shade, ...places, ...arms],
  };
}

export const armchair = upholstered(1, "#e39a3b");
export const sofa = upholstered(2, "#2f9c95");

export const deckchair: Drawing = {
  box: around(34, 56, 20),
  pieces: [
    {
      draw(pen) {
        footing(pen, 0.32, 0.4);
        for (const x of [-0.3, 0.3]) {
          pen.path(pen.at(x, -0.4), pen.at(x, 0.36, 2)).rod(WOOD, 2);
          pen.path(pen.at(x, 0.36), pen.at(x, -0.15, 1.6)).rod(WOOD, 2);
        }
        drawCanvas(pen, [0.36, 2], [-0.15, 1.5]);
      },
    },
    {
      ahead: BACK,
      draw(pen) {
        for (const x of [-0.3, 0.3]) pen.path(pen.at(x, -0.4), pen.at(x, -0.36, 4.4)).rod(WOOD, 2);
        drawCanvas(pen, [-0.15, 1.5], [-0.44, 5.8]);
      },
    },
  ],
};

type Hem = [ahead: number, z: number];

function drawCanvas(pen: Pen, one: Hem, other: Hem): void {
  const strip = (from: number, to: number) =>
    pen.polygon(
      pen.at(from, ...one),
      pen.at(to, ...one),
      pen.at(to, ...other),
      pen.at(from, ...other),
    );
  strip(-0.3, 0.3).solid("#3f9df0");
  for (const x of [-0.18, 0.06]) strip(x, x + 0.12).fill(WHITE);
  for (const x of [-0.3, 0.3]) pen.path(pen.at(x, ...one), pen.at(x, ...other)).rod(WOOD, 2);
}

export const log: Drawing = {
  box: around(46, 36, 24),
  pieces: [
    {
      // It is behind both who sit on it.
      flat: true,
      draw(pen) {
        footing(pen, 0.85, 0.22);
        const [far, near] = [pen.at(-0.72, 0, 1.1), pen.at(0.72, 0, 1.1)];
        pen.path(far, near).rod("#8d5c3e", 15);
        pen.path(pen.at(-0.7, 0, 1.9), pen.at(0.6, 0, 1.9)).stroke("#b07c52", 4);
        pen.path(pen.at(-0.5, 0, 0.7), pen.at(0.2, 0, 0.7)).stroke("#6b4130", 1.2);
        const [x, y] = pen.at(0.78, 0, 1.1);
        pen.oval(x, y, 6.2, 7.4).solid("#e9c48c");
        pen.oval(x, y, 3, 3.8).stroke("#b98a55", 1);
      },
    },
  ],
};

export const bench: Drawing = {
  box: around(54, 56, 30),
  pieces: placesOf(2).flatMap((across): Piece[] => {
    const [leg, span] = [across * 1.5, [0, across * 1.84] as const];
    const seat = (pen: Pen) => {
      pen.glow(...pen.at(across * 0.8, 0), 28, 14, "#14123a44");
      pen.block([leg - 0.04, leg + 0.04], [-0.22, 0.24], [0, 1.8], STEEL);
      for (const y of facesUs(pen) ? [-0.18, 0.08] : [0.08, -0.18]) {
        pen.block(span, [y, y + 0.22], [1.8, 2.3], WOOD);
      }
    };
    const back = (pen: Pen) => {
      pen.block([leg - 0.04, leg + 0.04], [-0.3, -0.24], [0, 5], STEEL);
      for (const z of [2.9, 4.2]) pen.block(span, [-0.26, -0.2], [z, z + 1], WOOD);
    };
    return [
      { across, draw: seat },
      { across, ahead: BACK, draw: back },
    ];
  }),
};
