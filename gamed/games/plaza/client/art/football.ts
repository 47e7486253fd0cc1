/** Goals, kit gates and the ball. */

import { outfitOf } from "../model/figure";
import { around, type Point } from "../model/iso";
import { colourOf } from "../model/item";
import { darker, INK, lighter, teamColour, WHITE } from "./colour";
import type { Drawing, Piece } from "./drawing";
import { emblem } from "./emblems";
import { type Pen, TURN } from "./pen";

const BAR = 9.5;
const BACK_BAR = 8;
const MOUTH = 0.42;
const BACK = -0.45;

const between = ([x0, y0]: Point, [x1, y1]: Point, share: number): Point => [
  x0 + (x1 - x0) * share,
  y0 + (y1 - y0) * share,
];

function net(pen: Pen, [a, b, c, d]: [Point, Point, Point, Point], rows: number, colour: string) {
  const cord = `${lighter(colour, 0.75)}bb`;
  pen.polygon(a, b, c, d).fill(`${colour}30`);
  for (let line = 0; line <= 5; line++) {
    pen.path(between(a, b, line / 5), between(d, c, line / 5)).stroke(cord, 0.7);
  }
  for (let line = 0; line <= rows; line++) {
    pen.path(between(a, d, line / rows), between(b, c, line / rows)).stroke(cord, 0.7);
  }
}

const backNet = (across: number): Piece => ({
  across,
  ahead: -0.5,
  draw(pen, item) {
    const colour = teamColour(colourOf(item));
    const corner = (side: number, ahead: number, z: number) => pen.at(across + side / 2, ahead, z);
    const [left, right] = [corner(-1, BACK, 0), corner(1, BACK, 0)];
    const [topLeft, topRight] = [corner(-1, BACK, BACK_BAR), corner(1, BACK, BACK_BAR)];
    pen.polygon(left, right, corner(1, 0.5, 0), corner(-1, 0.5, 0)).fill(`${colour}55`);
    net(pen, [left, right, topRight, topLeft], 7, colour);
    pen.path(left, right).stroke(darker(colour, 0.25), 2);
    pen.path(topLeft, topRight).stroke(darker(colour, 0.1), 2);
  },
});

const roof = (across: number): Piece => ({
  across,
  ahead: 0.5,
  draw(pen, item) {
    const colour = teamColour(colourOf(item));
    const [left, right] = [pen.at(across - 0.5, MOUTH, BAR), pen.at(across + 0.5, MOUTH, BAR)];
    const back = (side: number) => pen.at(across + side / 2, BACK, BACK_BAR);
    net(pen, [left, right, back(1), back(-1)], 4, colour);
    pen.context.lineCap = "butt";
    pen.path(left, right).rod(colour, 4);
    pen.path(between(left, right, 0.3), between(left, right, 0.7)).stroke(WHITE, 4);
  },
});

const sideNet = (across: number): Piece => ({
  across,
  ahead: 0.1,
  draw(pen, item) {
    const colour = teamColour(colourOf(item));
    const [foot, top] = [pen.at(across, MOUTH), pen.at(across, MOUTH, BAR)];
    const [backFoot, backTop] = [pen.at(across, BACK), pen.at(across, BACK, BACK_BAR)];
    net(pen, [foot, backFoot, backTop, top], 7, colour);
    pen.path(foot, backFoot, backTop, top).stroke(darker(colour, 0.15), 2);
    pen.path(foot, top).rod(colour, 4);
    pen.context.lineCap = "butt";
    for (const at of [0.2, 0.6]) {
      pen.path(between(foot, top, at), between(foot, top, at + 0.2)).stroke(WHITE, 4);
    }
  },
});

const nameplate: Piece = {
  across: 1.5,
  ahead: 0.5,
  draw(pen, item) {
    pen.context.translate(...pen.at(0, MOUTH, BAR + 1.5));
    pen.onWall(0, 0, () => {
      pen.rect(-20, -7, 40, 14, 4).solid(darker(teamColour(colourOf(item)), 0.15));
      pen.text(colourOf(item).toUpperCase(), 0, 0, 10.5, WHITE, 35);
    });
  },
};

export const goal: Drawing = {
  box: around(68, 94, 36),
  pieces: [
    ...[-1, 0, 1].flatMap((across) => [backNet(across), roof(across)]),
    sideNet(-1.5),
    sideNet(1.5),
    nameplate,
  ],
};

const SHIRT: Point[] = [
  [-3, -8],
  [0, -6],
  [3, -8],
  [11, -4],
  [9, 1],
  [6, 0],
  [6, 9],
  [-6, 9],
  [-6, 0],
  [-9, 1],
  [-11, -4],
];

const shirtColour = (kit: string) => outfitOf(kit).ch?.hex ?? WHITE;

export const gate: Drawing = {
  box: around(34, 102, 20),
  pieces: [
    {
      across: -0.6,
      draw(pen, { kit }) {
        const colour = shirtColour(kit);
        pen.onFloor(0, () => {
          pen.rect(-0.42, -0.42, 0.84, 0.84, 0.12).fill(colour).stroke(WHITE, 0.05);
          pen.oval(0, 0, 0.22).stroke(lighter(colour, 0.6), 0.06);
        });
        pen.path(pen.at(-0.47, 0), pen.at(-0.47, 0, 11)).rod(WHITE, 3);
      },
    },
    {
      across: 0.5,
      draw(pen, { kit }) {
        const { ch, lg } = outfitOf(kit);
        const colour = shirtColour(kit);
        pen.path(pen.at(0.47, 0), pen.at(0.47, 0, 11)).rod(WHITE, 3);
        pen.path(pen.at(-0.47, 0, 11), pen.at(0.47, 0, 11)).rod(colour, 4);
        pen.context.translate(0, -81);
        pen.oval(0, 0, 15).solid("#e4e8fb").stroke(colour, 2.4);
        pen.context.scale(0.85, 0.85);
        pen.rect(-6, 5, 12, 7, 1.5).solid(lg?.hex ?? WHITE);
        pen.context.translate(0, -3);
        pen.polygon(...SHIRT).solid(colour);
        if (ch?.style !== "Football") return;
        pen.inside(() => {
          for (const x of [-3.8, 1.4]) pen.rect(x, -9, 2.4, 20).fill(WHITE);
        });
      },
    },
  ],
};

/** A mark painted on whatever is beneath. */
export const spot: Drawing = {
  box: around(32, 18, 18),
  pieces: [
    {
      flat: true,
      draw(pen, item) {
        const team = colourOf(item);
        pen.onFloor(0, () => {
          pen.oval(0, 0, 0.27).fill(teamColour(team)).stroke("#ffffffaa", 0.04);
          pen.context.rotate(-Math.PI / 4);
          emblem(pen, team, 0, 0, 0.15).fill(WHITE);
        });
      },
    },
  ],
};

export const BALL_RADIUS = 9;

/** The corners of an icosahedron, where a football has its dark patches. */
const PATCHES = [-0.526, 0.526].flatMap((short) =>
  [-0.851, 0.851].flatMap((long) => [
    [0, short, long] as const,
    [short, long, 0] as const,
    [long, 0, short] as const,
  ]),
);

/** Draws a ball about its centre, rolled by `turns` towards `direction`. */
export function drawBall(pen: Pen, direction: number, turns: number): void {
  const [sin, cos] = [Math.sin(turns * TURN), Math.cos(turns * TURN)];
  pen.oval(0, 0, BALL_RADIUS).stroke(INK, 2).fill("#ffffff");
  pen.inside(() => {
    pen.aside((context) => {
      context.rotate(((direction - 1) * TURN) / 8);
      for (const [along, y, out] of PATCHES) {
        const [x, near] = [along * cos + out * sin, out * cos - along * sin];
        if (near < 0) continue;
        pen.oval(x * BALL_RADIUS, y * BALL_RADIUS, 0.6 + near * 2.4, 3, Math.atan2(y, x)).fill(INK);
      }
    });
    pen.oval(-2.5, -3, BALL_RADIUS + 3).stroke("#2a2f7038", 6);
  });
}
