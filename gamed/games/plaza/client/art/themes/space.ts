/** The deck of a station, in orbit. */

import { GOLD, mix, noise } from "../colour";
import type { Pen } from "../pen";
import { drawSky, drawStars, PARTY } from "./sky";
import { every, nth, slab, type Theme, WALL_HEIGHT } from "./theme";

const GLOW = "#5fe6ff";

function drawRingedPlanet(pen: Pen, x: number, y: number, size: number): void {
  const ring = (from: number, to: number) => {
    pen.path().context.ellipse(x, y, size * 1.8, size * 0.42, -0.35, from, to);
    pen.stroke("#f7dcb0cc", size / 6);
  };
  ring(Math.PI, 0);
  pen
    .oval(x, y, size)
    .fill(pen.fade(y - size, y + size, "#ffd29a", "#e8906f", "#f0b07f", "#7a4478"));
  ring(0, Math.PI);
}

function drawPort(pen: Pen, seed: number): void {
  const glass = () => pen.rect(-36, -88, 72, 50, 18);
  glass().stroke("#566192", 8).fill("#0c1030");
  pen.inside(() => {
    for (let star = 0; star < 16; star++) {
      pen.oval(noise(star, seed) * 72 - 36, noise(seed, star, 1) * 50 - 88, 0.9).fill("#ffffffcc");
    }
    if (seed % 4) drawRingedPlanet(pen, 8, -64, 10);
    else pen.oval(-14, -22, 40, 32).stroke(`${GLOW}66`, 5).fill("#3f8fe8");
    pen.path([10, -92], [-14, -34]).stroke("#ffffff14", 12);
  });
  glass().stroke(GLOW, 1.2);
}

function drawConsole(pen: Pen, seed: number): void {
  pen.rect(-24, -84, 48, 46, 4).solid("#566192");
  pen.rect(-20, -80, 40, 26, 2).fill("#0e2c40");
  pen
    .path([-17, -66], [-9, -66], [-5, -75], [0, -59], [5, -70], [9, -66], [17, -66])
    .stroke("#5fffb8", 1.4);
  every(8, 32, (x, index) => pen.oval(x - 16, -46, 2.4).fill(nth(PARTY, index + seed)));
}

export const space: Theme = {
  title: "Space",
  cliff: { lip: GLOW, face: "#566192" },
  lights: ["#9ff0ff26"],
  drawBackdrop(pen, width, height) {
    drawSky(pen, width, height, "#05061a", "#0d1238");
    pen.glow(width * 0.2, height * 0.25, width * 0.4, height * 0.3, "#8a3fd044");
    pen.glow(width * 0.75, height * 0.5, width * 0.4, height * 0.35, "#2f6fe033");
    drawStars(pen, width, height, 1800);
    drawRingedPlanet(pen, width * 0.85, height * 0.2, 34);
    const [x, y, size] = [width * 0.15, height * 1.45, height * 0.72];
    pen.oval(x, y, size).stroke(`${GLOW}18`, 44).stroke(`${GLOW}44`, 14);
    pen.fill(pen.fade(y - size, height, "#58b4f5", "#1f4fae")).inside(() => {
      for (let land = 0; land < 26; land++) {
        const [left, top] = [
          x + (noise(land) - 0.5) * size * 1.6,
          y - size * (1 - noise(land, 1) * 0.4),
        ];
        pen
          .oval(left, top, 30 + noise(land, 2) * 50, land % 2 ? 5 : 15, (left - x) / size)
          .fill(land % 2 ? "#ffffff55" : "#4fae86");
      }
    });
  },
  pave(pen, tile) {
    const { x, y } = tile;
    slab(pen, tile).fill("#4c5688");
    pen.rect(x - 0.47, y - 0.47, 0.94, 0.94, 0.12).fill(mix("#8b97c4", "#7783b4", noise(x, y)));
    for (const dx of [-0.35, 0.35]) {
      for (const dy of [-0.35, 0.35]) pen.oval(x + dx, y + dy, 0.03).fill("#566192");
    }
    if (noise(x, y, 1) > 0.1) return;
    every(0.13, 0.4, (at) =>
      pen.path([x - 0.22, y + at - 0.2], [x + 0.22, y + at - 0.2]).stroke("#4c5688", 0.05),
    );
  },
  walls: {
    trim: "#7480b4",
    cover(pen, width) {
      pen.rect(0, -WALL_HEIGHT, width, WALL_HEIGHT).fill("#9aa6d0");
      every(32, width, (x) => pen.rect(x + 1, -97, 30, 74, 3).fill("#dbe2f6"));
      pen.rect(0, -21, width, 21).fill("#3b4474");
      every(12, width + 6, (x) =>
        pen.polygon([x, -8], [x + 6, -8], [x, -1], [x - 6, -1]).fill(GOLD),
      );
      for (const y of [-102, -15])
        pen.path([0, y], [width, y]).stroke(`${GLOW}55`, 7).stroke("#d6faff", 2);
    },
    hang: (pen, number) => (number % 2 ? drawConsole : drawPort)(pen, number),
  },
};
