/** A paved island that floats in the evening sky. It has no walls. */

import type { Cell } from "../../model/terrain";
import { lighter, mix, noise } from "../colour";
import type { Pen } from "../pen";
import { drawSky, drawSkyline, drawStars } from "./sky";
import { slab, type Theme } from "./theme";

export const park: Theme = {
  title: "Park",
  cliff: { lip: "#f1e2d2", face: "#b59cae", roots: ["#6b4f86", "#584179"] },
  drawBackdrop,
  pave,
};

function pave(pen: Pen, cell: Cell): void {
  const { x, y, floor } = cell;
  const stone = mix((x + y) % 2 ? "#e6d5c3" : "#ddc9b9", "#cdb8bd", noise(x, y) * 0.35);
  slab(pen, cell).fill("#c2aca9");
  pen.rect(x - 0.475, y - 0.475, 0.95, 0.95, 0.07).fill(lighter(stone, Math.min(floor / 50, 0.4)));
}

function drawBackdrop(pen: Pen, width: number, height: number): void {
  drawSky(pen, width, height, "#161c44", "#252a68", "#4b3c8c", "#96579c", "#e58a8f");
  drawStars(pen, width, height * 0.7);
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

function drawClouds(pen: Pen, width: number, level: number, colour: string, seed: number): void {
  for (let x = 0; x < width + 50; x += 46) {
    const size = 22 + noise(x, seed) * 20;
    pen.oval(x, level + noise(x, seed, 1) * 14, size * 1.5, size).fill(colour);
  }
}
