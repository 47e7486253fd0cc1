/** Small signs: each team's shape, so that its colour is never alone, and Freeze's upgrades. */

import type { Upgrade } from "../messages.gen";
import { ALARM, GOLD, INK, WHITE } from "./colour";
import { type Pen, TURN } from "./pen";

/** Starts a team's shape, which the caller fills or strokes. */
export function emblem(pen: Pen, team: string, x: number, y: number, size: number): Pen {
  const corners = (...points: [number, number][]) =>
    pen.polygon(...points.map(([dx, dy]) => [x + dx * size, y + dy * size] as const));
  if (team === "red") return corners([0, -1.1], [1.1, 0.8], [-1.1, 0.8]);
  if (team === "green") return pen.rect(x - size * 0.8, y - size * 0.8, size * 1.6, size * 1.6);
  return team === "yellow" ? pen.star(x, y, size * 1.25) : pen.oval(x, y, size * 0.92);
}

export function heart(pen: Pen, x: number, y: number, size: number): Pen {
  const { context } = pen.path([x, y + size]);
  for (const side of [-1, 1]) {
    context.moveTo(x, y + size);
    context.bezierCurveTo(
      x + side * size * 2,
      y - size * 0.3,
      x + side * size * 0.7,
      y - size * 1.6,
      x,
      y - size * 0.45,
    );
  }
  return pen;
}

function rays(pen: Pen, count: number, first: number, length: number): void {
  pen.context.rotate(first * TURN);
  for (let ray = 0; ray < count; ray++) {
    pen.context.rotate(TURN / count);
    pen.path([0, 0], [length - 2, 0]).stroke(WHITE, 1.7);
    if (count < 8) pen.polygon([length - 3.5, -3], [length + 1, 0], [length - 3.5, 3]).fill(WHITE);
  }
}

const UPGRADES: Record<Upgrade, [colour: string, sign: (pen: Pen) => void]> = {
  reach: ["#f08a2e", (pen) => rays(pen, 2, 0, 8.5)],
  snowball: ["#2f9fd8", (pen) => pen.text("+1", 0, 0, 13, WHITE)],
  diagonal: ["#9660dd", (pen) => rays(pen, 4, 1 / 8, 8)],
  all_rays: ["#e64fa5", (pen) => rays(pen, 8, 0, 9.5)],
  life: [WHITE, (pen) => heart(pen, 0, 0.5, 6.5).fill(ALARM)],
  shield: [
    "#1fa58f",
    (pen) => pen.polygon([0, -7], [6, -5], [5, 3], [0, 7.5], [-5, 3], [-6, -5]).fill(WHITE),
  ],
};

export function drawUpgrade(pen: Pen, upgrade: Upgrade): void {
  const [colour, sign] = UPGRADES[upgrade];
  pen.glow(0, 0, 22, 22, `${GOLD}aa`);
  pen.oval(0, 0, 11.5).stroke(INK, 4).stroke(GOLD, 2.4).fill(colour);
  sign(pen);
}
