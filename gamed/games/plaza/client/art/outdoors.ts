/** Furniture for a garden, a beach or the snow. */

import { around, type Point } from "../model/iso";
import { cycleAt } from "../view/motion";
import { GOLD, INK, noise, STEEL, WHITE } from "./colour";
import { type Drawing, whole } from "./drawing";
import { TURN } from "./pen";
import { blocks, drum, facesUs, footing } from "./solids";
import { every, nth } from "./themes/theme";

const STONE = "#d9cfd6";
const WATER = "#5cc4ee";
const BLOOMS = ["#ff6f91", GOLD, WHITE, "#b48cff"];

const flowing = (drawing: Drawing): Drawing => ({
  ...drawing,
  phase: (_item, now) => cycleAt(now, 6, 800),
});

export const fountain = flowing(
  whole(around(52, 84, 30), (pen, _item, phase) => {
    const drift = phase / 6;
    pen.shadow(52);
    drum(pen, 44, 0, 2, STONE);
    pen.oval(0, -12, 38, 18.5).fill(pen.fade(-30, 6, "#2f8fd0", WATER));
    for (const ring of [drift, drift + 1]) {
      pen
        .oval(0, -11, 14 + ring * 11, 7 + ring * 5)
        .stroke(ring < 1.4 ? "#ffffff77" : "#ffffff33", 1.2);
    }
    drum(pen, 6, 1.8, 6, STONE);
    drum(pen, 19, 6, 6.9, STONE);
    pen.oval(0, -41.5, 15.5, 7).fill(WATER);
    drum(pen, 3, 6.9, 9.5, STONE);
    for (const reach of [-31, -17, 17, 31]) {
      const jet = (part: number): Point => [
        reach * part,
        -58 - part * 62 + part * part * (125 - Math.abs(reach) / 2),
      ];
      pen.path(...Array.from({ length: 11 }, (_, step) => jet(step / 10))).stroke("#bfeaff99", 2);
      for (let drop = 0; drop < 4; drop++) pen.oval(...jet((drop + drift) / 4), 1.4).fill(WHITE);
    }
  }),
);

export const flowers = whole(around(32, 42, 18), (pen) => {
  footing(pen, 0.44, 0.32);
  pen.block([-0.44, 0.44], [-0.3, 0.3], [0, 1.7], "#d9734e");
  const spots = Array.from({ length: 12 }, (_, index) =>
    pen.at((index % 4) * 0.21 - 0.32, Math.floor(index / 4) * 0.18 - 0.18, 2.2),
  ).sort((one, other) => one[1] - other[1]);
  for (const [x, y] of spots) pen.oval(x, y, 5.5, 4.5).solid("#3aa65e");
  for (const [index, [x, y]] of spots.entries()) {
    const top = y - 4 - noise(index) * 6;
    pen.path([x, y], [x, top]).stroke("#2c8f58", 1.2);
    for (let petal = 0; petal < TURN; petal += TURN / 5) {
      pen
        .oval(x + Math.sin(petal) * 2.2, top - Math.cos(petal) * 2.2, 1.7)
        .fill(nth(BLOOMS, noise(index, 3) * 4));
    }
    pen.oval(x, top, 1.2).fill("#e8872b");
  }
});

export const hedge = whole(around(34, 50, 18), (pen) => {
  footing(pen, 0.48, 0.34);
  pen.block([-0.5, 0.5], [-0.3, 0.3], [0, 5], "#35995a");
  for (let leaf = 0; leaf < 40; leaf++) {
    const [along, other] = [noise(leaf) * 0.94 - 0.47, noise(leaf, 1)];
    const onTop = leaf % 2 === 1;
    const [x, y] = onTop
      ? pen.at(along, other * 0.6 - 0.3, 5)
      : pen.at(along, facesUs(pen) ? 0.3 : -0.3, 0.5 + other * 4.4);
    pen
      .oval(x, y, 3, 2.1, other * 3)
      .fill(nth(onTop ? ["#7fd47c", "#4dbb66"] : ["#44ab62", "#27794d"], leaf / 2));
  }
});

export const fence = whole(around(24, 40, 14), (pen) => {
  footing(pen, 0.48, 0.05);
  pen.onWall(0, 0, () => {
    for (const y of [-18, -8]) pen.rect(-16, y, 32, 3).fill("#bdb7d4");
    every(8, 24, (along) => {
      const x = along - 12;
      pen
        .polygon([x - 2.3, 0], [x - 2.3, -22], [x, -26], [x + 2.3, -22], [x + 2.3, 0])
        .stroke("#6f6899", 1.2)
        .fill(WHITE);
    });
  });
});

export const campfire = flowing(
  whole(around(60, 62, 30), (pen, _item, phase) => {
    pen.glow(0, 0, 58, 29, "#ffa94f77");
    pen.oval(0, 0, 17, 8.5).fill("#4a3340");
    for (let stone = 0; stone < 10; stone++) {
      const angle = (stone % 2 ? 1 : -1) * (Math.ceil(stone / 2) / 10) * TURN;
      pen
        .oval(Math.sin(angle) * 19, -Math.cos(angle) * 9.5 - 1, 5.4, 4)
        .solid(stone % 3 ? "#a9a3bd" : "#8d87a6");
    }
    for (const side of [-1, 1]) pen.path([side * 11, 2], [-side * 7, -7]).rod("#8d5c3e", 4.5);
    for (const [layer, colour] of ["#f0562e", "#ff9d3b", "#ffe98a"].entries()) {
      for (const x of [-6, 6, 0]) {
        const size = (1 - layer * 0.28) * (x ? 0.7 : 1);
        const sway = Math.sin((phase / 6) * TURN + x);
        pen
          .arc(x * size, -8, 8 * size, -0.05, 0.55)
          .context.lineTo(x + sway * 3, -8 - (29 + sway * 4) * size);
        pen.fill(colour);
      }
    }
    for (const x of [-7, 5])
      pen.oval(x + Math.sin(phase) * 2, -34 - ((phase + x + 7) % 6) * 4, 1).fill(GOLD);
  }),
);

export const parasol = whole(around(44, 104, 22), (pen) => {
  pen.oval(0, 1, 36, 18).fill("#14123a22");
  drum(pen, 7, 0, 0.6, WHITE);
  pen.path([0, -4], [0, -90]).rod("#efe3cf", 2.4);
  const rim = (rib: number): Point => [
    Math.sin((rib / 10) * TURN) * 40,
    -76 - Math.cos((rib / 10) * TURN) * 15,
  ];
  for (const rib of [0, 9, 1, 8, 2, 7, 3, 6, 4, 5]) {
    const [[x, y], [toX, toY]] = [rim(rib), rim(rib + 1)];
    const colour = rib % 2 ? WHITE : "#ff5d73";
    pen.polygon(
      [0, -96],
      [x * 0.62, y * 0.62 - 41],
      [x, y],
      [x, y + 4],
      [toX, toY + 4],
      [toX, toY],
      [toX * 0.62, toY * 0.62 - 41],
    );
    pen.fill(colour).stroke("#a8385566", 0.8);
  }
  pen.oval(0, -97, 2.4).solid(GOLD);
});

export const palm = whole(around(56, 122, 18), (pen) => {
  pen.shadow(32);
  if (pen.rotation % 4) pen.context.scale(-1, 1);
  for (let ring = 0; ring < 10; ring++) {
    pen
      .rect(ring * ring * 0.1 - 6 + ring * 0.2, -8 - ring * 9, 12 - ring * 0.4, 11, 3)
      .solid(ring % 2 ? "#b98652" : "#a87444");
  }
  pen.context.translate(9, -90);
  for (const [x, y] of [
    [-28, -20],
    [26, -22],
    [-44, 4],
    [42, 2],
    [-30, 22],
    [30, 22],
  ] as const) {
    const { context } = pen.path([0, 0]);
    context.quadraticCurveTo(x * 0.6, y * 0.4 - 26, x, y);
    context.quadraticCurveTo(x * 0.5, y * 0.4 - 2, 0, 0);
    pen.solid(y > 10 ? "#56c46c" : y > 0 ? "#3aa65e" : "#2c8f58");
  }
  for (const x of [-4, 4]) pen.oval(x, 4, 4).solid("#7a4a2e");
});

export const sandcastle = whole(around(28, 50, 16), (pen) => {
  const sand = "#e9c47e";
  footing(pen, 0.36, 0.36);
  pen.block([-0.3, 0.3], [-0.3, 0.3], [0, 1.8], sand);
  const tower = (
    x: number,
    y: number,
    half: number,
    high: number,
  ): Parameters<typeof pen.block> => [
    [x - half, x + half],
    [y - half, y + half],
    [x ? 0 : 1.8, high],
    sand,
  ];
  blocks(
    pen,
    tower(0, 0, 0.14, 4.6),
    ...[-0.28, 0.28].flatMap((x) => [-0.28, 0.28].map((y) => tower(x, y, 0.09, 2.8))),
  );
  pen.path([0, -28], [0, -44]).stroke(STEEL, 1);
  pen.polygon([0, -44], [10, -40.5], [0, -37]).fill("#ee4a58");
});

export const fir = whole(around(36, 106, 18), (pen) => {
  pen.shadow(34);
  pen.rect(-4, -16, 8, 18, 2).solid("#7a4a2e");
  for (let tier = 0; tier < 4; tier++) {
    const [wide, hem] = [31 - tier * 6, -16 - tier * 18];
    pen
      .path([wide, hem], [0, hem - 36 + tier * 2], [-wide, hem])
      .context.quadraticCurveTo(0, hem + 12, wide, hem);
    pen.solid("#25805c").inside(() => {
      every(9, wide * 2, (x) =>
        pen.oval(x - wide, hem + 5 - Math.abs(x - wide) * 0.2, 6, 4.5).fill("#f1f6ff"),
      );
      pen.polygon([0, hem - 36], [wide, hem + 8], [wide * 0.3, hem + 8]).fill("#14204f2a");
    });
  }
});

export const snowman = whole(around(32, 72, 14), (pen) => {
  const side = Math.sign(pen.at(0, 1)[0]);
  pen.shadow(24);
  for (const arm of [-1, 1])
    pen.path([arm * 9, -30], [arm * 23, -38], [arm * 26, -44]).rod("#8d5c3e", 1.4);
  for (const [y, size] of [
    [-10, 15],
    [-29, 11.5],
    [-46, 9],
  ] as const) {
    pen.oval(0, y, size).solid("#d5e0f7");
    pen.oval(-1.5, y - 1.5, size - 2).fill("#ffffff");
  }
  pen.path([-8, -39], [0, -37], [8, -39]).rod("#ee4a58", 3.4);
  pen.path([-side * 6, -38], [-side * 8, -27]).rod("#ee4a58", 3.4);
  pen.oval(0, -53, 10.5, 3).solid(STEEL);
  pen.rect(-6, -66, 12, 13, 2).solid(STEEL);
  pen.rect(-6, -57, 12, 2.5).fill(GOLD);
  if (!facesUs(pen)) return;
  for (const [x, y] of [
    [-1, -47],
    [5, -47],
    [3, -30],
    [4, -24],
    [5, -13],
  ] as const)
    pen.oval(x * side, y, 1.3).fill(INK);
  pen.polygon([side * 2, -45.5], [side * 13, -42], [side * 2, -42]).fill("#f5862c");
});

export const telescope = whole(around(30, 66, 16), (pen) => {
  pen.shadow(22);
  for (const foot of [
    [0, -7],
    [-13, 4],
    [13, 4],
  ] as const)
    pen.path([0, -28], foot).rod("#aab3d6", 2);
  const along = (ahead: number) => pen.at(0, ahead, 5.4 + ahead * (facesUs(pen) ? 6.5 : 2.5));
  pen.path(along(-0.45), along(-0.2)).rod(GOLD, 3);
  pen.path(along(-0.22), along(0.4)).rod(WHITE, 8);
  pen.path(along(0.4), along(0.5)).rod("#3f82f7", 10);
  if (facesUs(pen)) pen.oval(...along(0.54), 3.2, 4).fill("#bfeaff");
  pen.oval(0, -29, 3).solid(GOLD);
});
