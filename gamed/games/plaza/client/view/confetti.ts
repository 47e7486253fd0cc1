/** Bursts of confetti. Each scrap's place is a function of its age, so none is stored. */

import { GOLD, noise, WHITE } from "../art/colour";
import { type Pen, TURN } from "../art/pen";
import { type Place, type Point, pointOf } from "../model/iso";
import { calm } from "./motion";

const LIFE_MS = 1700;
const MOST_BURSTS = 12;

export const PARTY = [GOLD, "#ff6fb5", "#4fe3e0", "#8be070", WHITE];

interface Burst {
  origin: Point;
  colours: readonly string[];
  scraps: number;
  bornAt: number;
}

export class Confetti {
  private bursts: Burst[] = [];

  burst(place: Place, colours: readonly string[], scraps: number, bornAt: number): void {
    if (calm.matches) return;
    const burst = { origin: pointOf(place), colours, scraps, bornAt };
    this.bursts = [...this.bursts.slice(1 - MOST_BURSTS), burst];
  }

  draw(pen: Pen, now: number): void {
    const { context } = pen;
    this.bursts = this.bursts.filter(({ bornAt }) => now - bornAt < LIFE_MS);
    for (const { origin, colours, scraps, bornAt } of this.bursts) {
      const age = Math.max(0, now - bornAt) / LIFE_MS;
      const thrown = (1 - (1 - age) ** 4) * (30 + scraps * 1.3);
      context.globalAlpha = Math.min(1, (1 - age) * 3);
      for (let scrap = 0; scrap < scraps; scrap++) {
        const angle = noise(scrap, bornAt) * TURN;
        const reach = Math.sqrt(noise(bornAt, scrap)) * thrown;
        const x = origin[0] + Math.cos(angle) * reach;
        const y = origin[1] - 24 + Math.sin(angle) * reach * 0.6 - thrown * 0.6 + age * age * 80;
        const flutter = Math.sin(age * 22 + scrap) * 3;
        pen.polygon([x - 3, y - flutter], [x + 1, y - 2], [x + 3, y + flutter], [x - 1, y + 2]);
        pen.fill(colours[scrap % colours.length] ?? WHITE);
      }
    }
    context.globalAlpha = 1;
  }
}
