/** Furniture that is there to be looked at and walked around. */

import type { KindOfItem } from "../messages.gen";
import { around, QUARTER } from "../model/iso";
import { flashAt } from "../view/motion";
import { darker, GOLD, lighter, noise, STEEL, WHITE } from "./colour";
import { type Drawing, type Piece, whole } from "./drawing";
import type { Pen } from "./pen";

export const barrier = whole(around(28, 30, 18), (pen) => {
  pen.onFloor(0, () => {
    if (pen.rotation % 4 === 2) pen.context.rotate(Math.PI / 2);
    pen.rect(-0.5, -0.24, 1, 0.48).fill("#14123a22");
  });
  pen.block([-0.5, 0.5], [-0.1, 0.1], [0, 2.3], "#33418f");
  pen.block([-0.5, 0.5], [-0.13, 0.13], [2.3, 2.7], "#e9edff");
  pen.onWall(0.1, 1.1, () => {
    for (const [index, colour] of [GOLD, "#ff8fbd", "#6fe0e8"].entries()) {
      const x = index * 8 - 10;
      pen.path([x, -3], [x + 3.5, 0], [x, 3]).stroke(colour, 2);
    }
  });
});

export const plant = whole(around(26, 54, 14), (pen) => {
  pen.shadow(22);
  pen.polygon([-10, -14], [10, -14], [7, 1], [0, 3], [-7, 1]).solid("#d9734e");
  pen.oval(0, -14, 11.5, 5).solid("#ee9068");
  pen.oval(0, -14, 8.5, 3.2).fill("#5b3a35");
  for (const [index, lean] of [-1.15, 1.15, -0.3, 0.35, -0.72, 0.75, 0].entries()) {
    const length = 15 - Math.abs(lean) * 3 - (index > 3 ? 2.5 : 0);
    const [x, y] = [Math.sin(lean) * length, -15 - Math.cos(lean) * length];
    pen.oval(x, y, 4.4, length, lean).solid(index > 3 ? "#5ccb6e" : "#2f9e5c");
    pen.path([x * 0.3, -15 + (y + 15) * 0.3], [x * 1.5, -15 + (y + 15) * 1.5]);
    pen.stroke("#d6ffb555", 0.9);
  }
});

const CANOPY = [
  [-19, -52, 16],
  [19, -53, 16],
  [0, -48, 17],
  [-13, -72, 17],
  [14, -72, 16],
  [0, -85, 15],
  [0, -66, 16],
] as const;

export const tree = whole(around(40, 104, 20), (pen) => {
  pen.shadow(38);
  pen.polygon([-4, -44], [4, -44], [5, -5], [9, 2], [0, 4], [-9, 2], [-5, -5]).solid("#8d5c3e");
  for (const [x, y, size] of CANOPY) pen.oval(x, y, size + 1).fill("#1d5548");
  for (const [x, y, size] of CANOPY) {
    pen.oval(x, y, size).fill("#2c8f58");
    pen.oval(x - 2, y - 3, size * 0.78).fill(y < -60 ? "#4dbb66" : "#3aa65e");
    pen.oval(x - 5, y - 7, size * 0.32, size * 0.22, -0.5).fill("#8be08066");
  }
  for (let bloom = 0; bloom < 11; bloom++) {
    pen.oval(noise(bloom, 4) * 50 - 25, noise(bloom, 7) * 40 - 84, 2).fill("#ffc2dc");
  }
});

export const lamp = whole(around(46, 126, 24), (pen) => {
  pen.glow(0, 0, 44, 22, "#ffe9a066");
  pen.oval(0, 0, 8, 4).solid(STEEL);
  pen.path([0, -2], [0, -14]).rod(STEEL, 6);
  pen.path([0, -14], [0, -70]).rod(STEEL, 3);
  pen.glow(0, -80, 44, 44, "#ffdf8a66");
  pen.polygon([-5, -71], [5, -71], [8, -88], [-8, -88]).solid("#fff2b8");
  pen.oval(0, -79, 3, 5).fill("#ffffff");
  pen.polygon([-10, -88], [10, -88], [0, -96]).solid(STEEL);
  pen.path([-5, -70], [5, -70]).rod(STEEL, 2);
});

/** An arena's pole, with a beacon that flashes on a tag. */
export function pole(colour: string, emblem: (pen: Pen) => void): Drawing {
  const draw: Piece["draw"] = (pen, _item, flash) => {
    const light = [lighter(colour, 0.25), GOLD, "#ff5d73"][flash] ?? colour;
    pen.shadow(18);
    if (flash) pen.glow(0, 0, 40, 20, `${light}aa`);
    pen.oval(0, -1, 9, 4.5).solid(darker(colour, 0.25));
    pen.rect(-3.5, -52, 7, 52, 3).solid(WHITE);
    pen.inside(() => {
      for (let y = -48; y < 4; y += 12) pen.path([-5, y + 3], [5, y - 3]).stroke(colour, 5);
      pen.rect(1, -52, 3, 52).fill("#1d174522");
    });
    pen.glow(0, -60, flash ? 40 : 20, flash ? 40 : 20, `${light}${flash ? "dd" : "55"}`);
    pen.oval(0, -60, 10).solid(light);
    pen.context.translate(0, -60);
    emblem(pen);
  };
  return {
    ...whole(around(42, 102, 22), draw),
    phase: (item, now) => (item.state === 1 ? flashAt(now) : 0),
  };
}

export function snowflake(pen: Pen): void {
  for (let arm = 0; arm < 3; arm++) {
    pen.context.rotate(Math.PI / 3);
    pen.path([0, -6], [0, 6]).stroke(WHITE, 1.8);
  }
}

export function star(pen: Pen): void {
  pen.star(0, 0.3, 7).fill(WHITE);
}

export function bunny(pen: Pen): void {
  pen.oval(0, 3, 4.6, 3.8).fill(WHITE);
  for (const side of [-1, 1]) pen.oval(side * 2.4, -3, 1.7, 4.4, side * 0.2).fill(WHITE);
}

/** The arch over the door, which spans the way in. */
export const arch: Drawing = {
  box: around(40, 112, 26),
  pieces: [
    {
      across: -0.5,
      ahead: -0.4,
      draw(pen) {
        pen.onFloor(0, () =>
          pen.rect(-0.4, -0.4, 0.8, 0.8, 0.1).fill("#8663c4").stroke(GOLD, 0.04),
        );
        pen.onWall(0, 0, () => {
          pen
            .rect(-14, -72, 28, 72, [14, 14, 0, 0])
            .fill(pen.fade(-72, 0, "#ffe9a8aa", "#ffe9a811"));
        });
        pen.block([-0.6, -0.42], [-0.1, 0.1], [0, 11.5], "#f1e2d2");
      },
    },
    {
      across: 0.5,
      draw(pen) {
        pen.block([0.42, 0.6], [-0.1, 0.1], [0, 11.5], "#f1e2d2");
        pen.block([-0.72, 0.72], [-0.14, 0.14], [11.5, 14.2], "#7a55c0");
        pen.onWall(0.14, 12.85, () => pen.text("PLAZA", 0, 0, 11, GOLD, 40));
      },
    },
  ],
};

/** Stands in for a kind that has no drawing, a tile at a time. */
export function plainBox({ width, depth, height }: KindOfItem): Drawing {
  const pieces = Array.from({ length: width * depth }, (_, index): Piece => {
    const across = (index % width) - (width - 1) / 2;
    const ahead = Math.floor(index / width) - (depth - 1) / 2;
    const draw = (pen: Pen) =>
      pen.block(
        [across - 0.46, across + 0.46],
        [ahead - 0.46, ahead + 0.46],
        [0, height],
        "#98a1c8",
      );
    return { across, ahead, draw };
  });
  const span = (width + depth) * 8 + 2;
  return { box: around(span * 2, span + height * QUARTER, span), pieces };
}
