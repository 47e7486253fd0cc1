/** Furniture for a café or a club. Each is exported by the name of its kind. */

import { around } from "../model/iso";
import { cycleAt } from "../view/motion";
import { GOLD, INK, noise, STEEL, WHITE } from "./colour";
import { type Drawing, type Piece, whole } from "./drawing";
import type { Pen } from "./pen";
import { blocks, cup, drum, facesUs, footing, legs } from "./solids";
import { PARTY } from "./themes/sky";
import { every, nth } from "./themes/theme";

const WALNUT = "#8a5538";
const BOOKS = ["#d2506a", "#3f82c7", "#e9b44c", "#3f9c7a", "#efe3cf", "#8663c4"];

const roundTable = whole(around(28, 52, 14), (pen) => {
  pen.shadow(26);
  drum(pen, 9, 0, 0.4, STEEL);
  pen.path([0, -3], [0, -20]).rod(STEEL, 3.5);
  drum(pen, 22, 3.4, 4, "#f4ece2");
  cup(pen, pen.at(0.2, 0.1, 4));
  const [x, y] = pen.at(-0.15, -0.1, 4);
  pen.path([x, y - 6], [x + 1, y - 14]).stroke("#2f9e5c", 1.2);
  pen.rect(x - 2, y - 8, 4, 8, 2).solid("#8fd0f0");
  pen.oval(x + 1, y - 15, 3).solid("#ff6f91");
});

export const table = whole(around(52, 56, 28), (pen) => {
  footing(pen, 0.88, 0.38);
  legs(pen, 0.8, 0.3, 3.4, WALNUT);
  pen.block([-0.92, 0.92], [-0.42, 0.42], [3.3, 4], "#74452f");
  pen.polygon(
    pen.at(-0.92, -0.17, 4),
    pen.at(0.92, -0.17, 4),
    pen.at(0.92, 0.17, 4),
    pen.at(-0.92, 0.17, 4),
  );
  pen.fill("#f7efe2");
  for (const side of [-1, 1]) cup(pen, pen.at(side * 0.58, side * 0.1, 4));
  for (const [index, x] of [-4, 4, 0].entries())
    pen.oval(x, x ? -30 : -33, 3.6).solid(nth(PARTY, index));
  pen.rect(-9, -29, 18, 6, [0, 0, 8, 8]).solid("#6fb4ff");
});

/** A length of counter, which joins up with the next. */
function counter(dress: (pen: Pen) => void): Drawing {
  return whole(around(36, 70, 20), (pen) => {
    footing(pen, 0.46, 0.34);
    pen.block([-0.5, 0.5], [-0.3, 0.3], [0, 4.4], WALNUT);
    pen.onWall(0.3, 0, () => {
      pen
        .rect(-12, -22, 24, 16, 1)
        .fill(facesUs(pen) ? "#2f7a6d" : "#4a2c22")
        .stroke("#d9a441", 0.8);
      if (!facesUs(pen)) every(7, 14, (x) => pen.rect(x - 9, -14, 4, 7, 1).fill("#cfeaff"));
    });
    pen.block([-0.5, 0.5], [-0.38, 0.38], [4.4, 5], "#efe6da");
    dress(pen);
  });
}

export const bar = counter(() => {});

const coffeeBar = counter((pen) => {
  pen.block([-0.32, 0.32], [-0.2, 0.14], [5, 8.2], "#d8404f");
  pen.block([-0.34, 0.34], [-0.22, 0.16], [8.2, 8.6], "#cfd6ee");
  pen.onWall(facesUs(pen) ? 0.14 : 0.2, 5, () => {
    pen.rect(-8, -11, 16, 10, 1).fill(INK);
    for (const x of [-4, 4]) {
      pen.rect(x - 2, -5, 4, 4, [0, 0, 2, 2]).fill(WHITE);
      pen.oval(x, -15, 2).fill(WHITE);
    }
  });
});

const cakeBar = counter((pen) => {
  drum(pen, 13, 5.2, 5.5, "#cfd6ee");
  drum(pen, 10, 5.5, 6.4, "#8a5538");
  drum(pen, 10, 6.4, 7.1, "#ffb3cf");
  for (const x of [-5, 0, 5]) pen.oval(x, x ? -44 : -42, 1.8).solid("#ee4a58");
});

export const bookshelf = whole(around(30, 92, 18), (pen) => {
  footing(pen, 0.48, 0.24);
  pen.block([-0.49, 0.49], [-0.2, 0.2], [0, 12], WALNUT);
  pen.onWall(0.2, 0, () => {
    for (let y = -4; y > -60; y -= 17) {
      pen.rect(-13, y - 14, 26, 14).fill(facesUs(pen) ? "#3d2420" : "#00000018");
      if (!facesUs(pen)) continue;
      every(4.2, 21, (x) => {
        const tall = 8 + noise(x, y) * 5;
        if (noise(y, x) > 0.12)
          pen.rect(x - 12.4, y - tall, 3.6, tall).fill(nth(BOOKS, noise(x, y, 1) * 6));
      });
    }
  });
});

export const piano = whole(around(50, 80, 28), (pen) => {
  const lacquer = "#39345e";
  const keyboard = () => {
    blocks(
      pen,
      ...[-0.8, 0.72].map(
        (x): Parameters<Pen["block"]> => [[x, x + 0.08], [0.24, 0.32], [0, 3], lacquer],
      ),
    );
    pen.block([-0.85, 0.85], [0, 0.36], [3, 3.8], lacquer);
    pen.block([-0.78, 0.78], [0.02, 0.33], [3.8, 4], WHITE);
    every(0.1, 1.45, (x, key) => {
      if (key % 7 !== 2 && key % 7 !== 6)
        pen.path(pen.at(x - 0.7, 0.04, 4), pen.at(x - 0.7, 0.18, 4)).stroke(INK, 1.5);
    });
  };
  footing(pen, 0.85, 0.38);
  if (!facesUs(pen)) keyboard();
  pen.block([-0.85, 0.85], [-0.36, 0], [0, 7.6], lacquer);
  pen.block([-0.88, 0.88], [-0.39, 0.03], [7.6, 8], lacquer);
  if (!facesUs(pen)) return;
  pen.onWall(0, 0, () => {
    pen.rect(-9, -41, 18, 13).fill("#fff6e4");
    for (const y of [-38, -35, -32]) pen.path([-7, y], [7, y]).stroke("#39345e88", 0.7);
  });
  keyboard();
});

const toTheBeat = (drawing: Drawing): Drawing => ({
  ...drawing,
  phase: (_item, now) => cycleAt(now, 4, 2000),
});

const drawJukebox: Piece["draw"] = (pen, _item, beat) => {
  const outline = (inset: number) =>
    pen.rect(inset - 13, inset - 52, 26 - inset * 2, 52 - inset, [13, 13, 0, 0]);
  pen.glow(0, 0, 36, 18, `${nth(PARTY, beat)}66`);
  for (let slice = -0.22; slice < 0.22; slice += 0.04)
    pen.onWall(slice, 0, () => outline(0).fill("#5f3426"));
  pen.onWall(0.22, 0, () => {
    outline(0).solid("#a5603a");
    if (!facesUs(pen)) return;
    outline(3).stroke(nth(PARTY, beat), 3);
    pen.rect(-7, -45, 14, 16, [7, 7, 1, 1]).fill("#fff2c8");
    pen.oval(0, -36, 5).fill(INK).oval(0, -36, 1.6).fill("#ee4a58");
    every(4, 12, (x, index) => pen.oval(x - 6, -25, 1.3).fill(nth(PARTY, beat + index)));
    pen.rect(-7, -20, 14, 17, 2).fill("#3d2420");
    every(4, 8, (x) => pen.path([x - 4, -18], [x - 4, -5]).stroke(GOLD, 1));
  });
};

export const jukebox = toTheBeat(whole(around(38, 66, 20), drawJukebox));

export const speaker = toTheBeat(
  whole(around(28, 70, 18), (pen, _item, beat) => {
    footing(pen, 0.36, 0.32);
    pen.block([-0.34, 0.34], [-0.28, 0.28], [0, 9], "#3d3a66");
    if (!facesUs(pen)) return;
    pen.onWall(0.28, 0, () => {
      for (const [y, size] of [
        [-14, 8],
        [-33, 6.5],
        [-47, 3],
      ] as const) {
        pen.oval(0, y, size).fill(INK).stroke("#3fe0f0", 1.2);
        pen.oval(0, y, size * (beat % 2 ? 0.5 : 0.36)).fill("#7480b4");
      }
    });
  }),
);

export { cakeBar as cake_bar, coffeeBar as coffee_bar, roundTable as round_table };
