/** What several themes' backdrops and walls have in common. */

import { noise } from "../colour";
import type { Pen } from "../pen";
import { every, nth } from "./theme";

export const PARTY = ["#ff6f91", "#ffcb47", "#5fe0c0", "#6fb4ff"];

export function drawSky(pen: Pen, width: number, height: number, ...colours: string[]): void {
  pen.rect(0, 0, width, height).fill(pen.fade(0, height, ...colours));
}

export function drawStars(pen: Pen, width: number, height: number, sparseness = 4200): void {
  for (let star = 0; star < (width * height) / sparseness; star++) {
    const [x, y] = [noise(star, 1) * width, noise(star, 2) ** 1.6 * height];
    pen.oval(x, y, 0.5 + noise(star, 3) * 0.9).fill(star % 3 ? "#ffffff66" : "#ffeebbdd");
  }
}

export function drawCloud(pen: Pen, x: number, y: number, size: number, colour: string): void {
  pen.rect(x - size * 2, y - size * 0.4, size * 4, size * 0.9, size).fill(colour);
  pen.oval(x - size * 0.6, y - size * 0.45, size * 0.8).fill(colour);
  pen.oval(x + size * 0.55, y - size * 0.3, size * 0.62).fill(colour);
}

/** Land that rolls along `level`, and fills all below it. */
export function drawHills(pen: Pen, width: number, level: number, rise: number, colour: string) {
  pen.path([0, level * 2]);
  every(12, width + 12, (x) => {
    const wave = Math.sin(x / 170 + level) + Math.sin(x / 67 + level * 2) * 0.35;
    pen.context.lineTo(x, level + wave * rise);
  });
  pen.context.lineTo(width + 12, level * 2);
  pen.fill(colour);
}

export function drawBunting(pen: Pen, width: number, y: number): void {
  pen.path([0, y], [width, y]).stroke("#ffffffcc", 1);
  every(16, width, (x, index) =>
    pen.polygon([x + 2, y], [x + 14, y], [x + 8, y + 11]).fill(nth(PARTY, index)),
  );
}

/** The greater the `seed`, the more windows are lit. */
export function drawSkyline(
  pen: Pen,
  width: number,
  height: number,
  tallest: number,
  colour: string,
  seed: number,
): void {
  for (let left = -10; left < width; ) {
    const wide = 26 + Math.floor(noise(left, seed) * 4) * 9;
    const top = height * (1 - tallest * (0.45 + noise(left, seed, 1) * 0.55)) - 20;
    pen.rect(left, top, wide, height - top, [3, 3, 0, 0]).fill(colour);
    for (let y = top + 9; y < height; y += 12) {
      for (let x = left + 6; x < left + wide - 6; x += 9) {
        if (noise(x, y) < 0.1 * seed) pen.rect(x, y, 4, 5).fill("#ffd98a77");
      }
    }
    left += wide + 3;
  }
}
