/** An island of sand, behind a wall of bamboo and bathing huts. */

import { darker, mix, noise, WHITE } from "../colour";
import { drawCloud, drawSky } from "./sky";
import { every, nth, slab, type Theme } from "./theme";

const HUTS = ["#ff7a7a", "#3fb6e0", "#ffc247", "#4fcf9f"];

export const beach: Theme = {
  title: "Beach",
  cliff: { lip: "#fbe9bb", face: "#dcae72" },
  drawBackdrop(pen, width, height) {
    const horizon = height * 0.34;
    drawSky(pen, width, horizon + 1, "#3d9be9", "#8fd4f7", "#e3f6ff");
    pen.glow(width * 0.86, horizon * 0.4, 130, 130, "#fff8d0aa");
    pen.oval(width * 0.86, horizon * 0.4, 28).fill("#fffbe2");
    drawCloud(pen, width * 0.12, horizon * 0.55, 22, WHITE);
    drawCloud(pen, width * 0.7, horizon * 0.75, 13, WHITE);
    pen.oval(width * 0.2, horizon + 4, 90, 20).fill("#5fb59a");
    pen
      .rect(0, horizon, width, height)
      .fill(pen.fade(horizon, height, "#1f8fd0", "#25b5d4", "#56dcd0"));
    for (let wave = 0; wave < (width * height) / 7000; wave++) {
      const near = noise(wave, 2);
      const [x, y] = [noise(wave, 1) * width, horizon + 6 + near * (height - horizon)];
      pen.path([x, y], [x + 8 + near * 30, y]).stroke("#ffffff55", 1 + near * 2);
    }
    const boat = width * 0.9;
    pen
      .polygon([boat, horizon - 20], [boat + 16, horizon + 10], [boat - 11, horizon + 10])
      .fill(WHITE);
    pen.rect(boat - 15, horizon + 12, 34, 6, [0, 0, 6, 6]).fill("#e2495c");
  },
  pave(pen, tile) {
    const { x, y } = tile;
    slab(pen, tile).fill(mix((x + y) % 2 ? "#f7e0a8" : "#f3d99e", "#eccb8a", noise(x, y) * 0.3));
    for (let grain = 0; grain < 6; grain++) {
      pen.oval(x + noise(x, y, grain) * 0.8 - 0.4, y + noise(y, x, grain + 7) * 0.8 - 0.4, 0.02);
      pen.fill(grain % 2 ? "#d2aa68" : "#fff6d8");
    }
    const find = noise(x, y, 20);
    if (find < 0.04) pen.star(x + 0.1, y, 0.17).fill("#ff8f6b");
    else if (find < 0.3) pen.arc(x - 0.2, y - 0.2, 0.42, 0.02, 0.23).stroke("#e2c080", 0.035);
  },
  walls: {
    trim: "#b98f4e",
    cover(pen, width) {
      every(8, width, (x) => {
        pen
          .rect(x, -108, 8, 108)
          .fill(mix("#e9cd8a", "#cfa961", noise(x)))
          .stroke("#a5803f", 0.8);
        for (let y = -10 - noise(x, 1) * 20; y > -100; y -= 28)
          pen.rect(x, y, 8, 1.4).fill("#a5803f");
      });
      every(5, width, (x) => {
        pen
          .polygon([x - 4, -108], [x + 4, -108], [x, -92 + noise(x) * 7])
          .fill(noise(x, 2) < 0.5 ? "#a97c3c" : "#c2954a");
      });
    },
    hang(pen, number) {
      const paint = nth(HUTS, number / 2);
      if (number % 2) {
        pen.oval(-16, -40, 10, 39, -0.08).solid(paint);
        pen.path([-19, -76], [-13, -4]).stroke(WHITE, 3);
        pen.oval(18, -58, 12).rod(WHITE, 7);
        for (let part = 0; part < 4; part++)
          pen.arc(18, -58, 12, part / 4, part / 4 + 0.03).stroke("#ee4a58", 7);
        return;
      }
      pen.polygon([-35, 0], [-35, -74], [0, -100], [35, -74], [35, 0]).solid(WHITE);
      pen.inside(() => every(20, 70, (x) => pen.rect(x - 35, -100, 10, 100).fill(paint)));
      pen.path([-40, -71], [0, -101], [40, -71]).rod(darker(paint, 0.2), 5);
      pen.rect(-14, -58, 28, 57, [3, 3, 0, 0]).solid(darker(paint, 0.15));
      pen.oval(0, -42, 6).fill("#d6f2ff").stroke(WHITE, 2);
      pen.oval(9, -25, 1.6).fill(WHITE);
    },
  },
};
