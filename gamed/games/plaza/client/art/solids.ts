/** Shapes that furniture is put together from. */

import type { Point } from "../model/iso";
import { QUARTER } from "../model/iso";
import { darker, lighter } from "./colour";
import { type Pen, turned } from "./pen";

export type Block = Parameters<Pen["block"]>;

export const facesUs = ({ rotation }: Pen) => rotation === 2 || rotation === 4;

/** Draws blocks that stand side by side, from the back to the front. */
export function blocks(pen: Pen, ...all: Block[]): void {
  const depthOf = ([across, ahead]: Block) => {
    const { x, y } = turned(pen.rotation, across[0] + across[1], ahead[0] + ahead[1]);
    return x + y;
  };
  for (const block of all.sort((one, other) => depthOf(one) - depthOf(other))) pen.block(...block);
}

/** Four legs, that far from the middle. */
export function legs(
  pen: Pen,
  across: number,
  ahead: number,
  height: number,
  colour: string,
): void {
  const sides = (reach: number) => [-reach, reach].map((at) => [at - 0.035, at + 0.035] as const);
  blocks(
    pen,
    ...sides(across).flatMap((x) => sides(ahead).map((y): Block => [x, y, [0, height], colour])),
  );
}

/** An upright cylinder. Its top is left as the current shape. */
export function drum(pen: Pen, radius: number, low: number, high: number, colour: string): void {
  const [bottom, top] = [-low * QUARTER, -high * QUARTER];
  const side = pen.context.createLinearGradient(-radius, 0, radius, 0);
  side.addColorStop(0.2, darker(colour, 0.05));
  side.addColorStop(1, darker(colour, 0.38));
  pen
    .path([-radius, top], [radius, top])
    .context.ellipse(0, bottom, radius, radius / 2, 0, 0, Math.PI);
  pen.context.closePath();
  pen.stroke(darker(colour, 0.62), 1.4).fill(side);
  pen
    .oval(0, top, radius, radius / 2)
    .stroke(darker(colour, 0.4), 1)
    .fill(lighter(colour, 0.18));
}

/** The shade on the floor beneath something of that half size. */
export function footing(pen: Pen, across: number, ahead: number): void {
  const corners = [-1, 1].flatMap((side) =>
    [side, -side].map((end) => pen.at(side * across, end * ahead)),
  );
  pen
    .polygon(...corners)
    .stroke("#14123a14", 5)
    .fill("#14123a26");
}

export function cup(pen: Pen, [x, y]: Point): void {
  pen.oval(x, y, 5, 2.4).solid("#ffffff");
  pen.rect(x - 2.8, y - 5, 5.6, 5, [0, 0, 3, 3]).solid("#ffffff");
  pen.oval(x, y - 5, 2.6, 1.2).fill("#6b4130");
}
