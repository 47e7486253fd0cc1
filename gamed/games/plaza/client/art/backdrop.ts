/** The evening sky that a room floats in. */

import { noise } from "./colour";
import type { Pen } from "./pen";

export function drawBackdrop(pen: Pen, width: number, height: number): void {
  const sky = pen.fade(0, height, "#161c44", "#252a68", "#4b3c8c", "#96579c", "#e58a8f");
  pen.rect(0, 0, width, height).fill(sky);
  for (let star = 0; star < (width * height) / 6000; star++) {
    const [x, y] = [noise(star, 1) * width, noise(star, 2) ** 1.6 * height * 0.7];
    pen.oval(x, y, 0.5 + noise(star, 3) * 0.9).fill(star % 3 ? "#ffffff66" : "#ffeebbdd");
  }
  drawMoon(pen, width * 0.84, height * 0.17);
  drawSkyline(pen, width, height, 0.25, "#6a479055", 1);
  drawSkyline(pen, width, height, 0.16, "#453579", 2);
  drawClouds(pen, width, height - 26, "#8c64a8", 3);
  drawClouds(pen, width, height + 4, "#b985b8", 4);
}

function drawMoon(pen: Pen, x: number, y: number): void {
  pen.glow(x, y, 90, 90, "#ffe9b033");
  pen.oval(x, y, 24).fill("#fff3cf");
  pen.oval(x - 8, y - 6, 5).fill("#f0dfb2");
  pen.oval(x + 8, y + 8, 6.5).fill("#f0dfb2");
  pen.oval(x + 9, y - 11, 2.5).fill("#f0dfb2");
}

function drawSkyline(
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

function drawClouds(pen: Pen, width: number, level: number, colour: string, seed: number): void {
  for (let x = 0; x < width + 50; x += 46) {
    const size = 22 + noise(x, seed) * 20;
    pen.oval(x, level + noise(x, seed, 1) * 14, size * 1.5, size).fill(colour);
  }
}
