/** Brief shows on the floor: a teleport's puff, a snowball's burst, a tile being locked. */

import { lighter, noise, WHITE } from "../art/colour";
import { type Pen, TURN } from "../art/pen";
import { type Place, pointOf } from "../model/iso";
import { calm } from "./motion";

const LIFE_MS = 650;
const MOST_SPARKS = 300;

/** `age` runs from 0 to 1. */
const SHOWS = {
  puff(pen: Pen, age: number, colour: string) {
    const spread = 1 - (1 - age) ** 3;
    for (let cloud = 0; cloud < 9; cloud++) {
      const angle = (cloud / 9) * TURN;
      const [x, y] = [Math.cos(angle) * 20 * spread, Math.sin(angle) * 26 * spread - 26 - age * 10];
      pen.oval(x, y, 13 * (1 - age * 0.7)).fill(cloud % 2 ? WHITE : colour);
    }
  },
  burst(pen: Pen, age: number, colour: string) {
    pen.onFloor(0, () => pen.rect(-0.47, -0.47, 0.94, 0.94, 0.1).fill(WHITE));
    const grown = Math.min(1, age * 6);
    for (const [x, y, tall] of [
      [0, -5, 40],
      [-13, 1, 28],
      [13, 1, 31],
      [0, 7, 22],
    ] as const) {
      const tip = [x * 1.5, y - tall * grown] as const;
      pen
        .polygon([x - 7, y], tip, [x + 7, y], [x, y + 3])
        .fill(WHITE)
        .stroke(colour, 1.2);
      pen.polygon(tip, [x + 7, y], [x, y + 3]).fill("#a9d8f7");
    }
    for (let flake = 0; flake < 5; flake++) {
      pen.oval((noise(flake) - 0.5) * 70 * age, -20 - noise(flake, 3) * 50 * age, 2.4).fill(WHITE);
    }
  },
  lock(pen: Pen, age: number, colour: string) {
    pen.onFloor(age * 4, () => {
      pen
        .rect(-0.45, -0.45, 0.9, 0.9, 0.1)
        .fill(`${lighter(colour, 0.6)}aa`)
        .stroke(WHITE, 0.06);
    });
  },
};

interface Spark {
  show: keyof typeof SHOWS;
  place: Place;
  colour: string;
  bornAt: number;
}

export class Sparks {
  private sparks: Spark[] = [];

  add(show: Spark["show"], place: Place, colour: string, bornAt: number): void {
    this.sparks.push({ show, place, colour, bornAt });
    if (this.sparks.length > MOST_SPARKS) this.sparks.shift();
  }

  draw(pen: Pen, now: number): void {
    this.sparks = this.sparks.filter(({ bornAt }) => now - bornAt < LIFE_MS);
    for (const { show, place, colour, bornAt } of this.sparks) {
      const age = (now - bornAt) / LIFE_MS;
      if (age < 0) continue;
      pen.aside((context) => {
        context.translate(...pointOf(place));
        context.globalAlpha = Math.min(1, (1 - age) * 2);
        // They say what has happened, so with less motion they stand still and fade.
        SHOWS[show](pen, calm.matches ? 0.3 : age, colour);
      });
    }
  }
}
