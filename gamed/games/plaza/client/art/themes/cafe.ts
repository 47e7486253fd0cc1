/** A café at sunset: parquet, panelling and lamplight. */

import { GOLD, mix, noise, WHITE } from "../colour";
import type { Pen } from "../pen";
import { drawCloud, drawSky, drawSkyline } from "./sky";
import { every, slab, type Theme, WALL_HEIGHT } from "./theme";

const FRAME = "#6b4130";

function drawWindow(pen: Pen): void {
  const pane = () => pen.rect(-22, -94, 44, 54, [22, 22, 0, 0]);
  pane().fill(pen.fade(-94, -40, "#8a6fc0", "#f79a86", "#ffe0a0"));
  pen.inside(() => {
    pen.oval(8, -54, 8).fill("#fff6d0");
    every(9, 44, (x) => pen.rect(x - 22, -46 - noise(x) * 12, 8, 20).fill("#94588a"));
  });
  pane().stroke(WHITE, 3);
  pen.path([0, -94], [0, -40]).stroke(WHITE, 1.6);
  pen.path([-22, -70], [22, -70]).stroke(WHITE, 1.6);
  for (const side of [-1, 1]) {
    pen.polygon(
      [side * 31, -98],
      [side * 13, -98],
      [side * 26, -62],
      [side * 23, -38],
      [side * 31, -38],
    );
    pen.solid("#c8475f");
  }
  pen.path([-34, -98], [34, -98]).rod(GOLD, 1.6);
}

function drawMenu(pen: Pen): void {
  pen.rect(-20, -92, 40, 46, 2).fill("#2f3d3c").stroke(FRAME, 3);
  pen.text("MENU", 0, -83, 9, "#ffe9a8");
  for (const y of [-72, -64, -56]) {
    pen.path([-14, y], [noise(y) * 8 - 2, y]).stroke("#ffffffaa", 1.4);
    pen.path([10, y], [14, y]).stroke("#ffb3c7", 1.4);
  }
}

function drawPainting(pen: Pen): void {
  pen.rect(-22, -88, 44, 34).fill("#a8d8e8");
  pen.inside(() => {
    pen.oval(10, -78, 4).fill("#fff3cf");
    pen.oval(-12, -52, 24, 16).fill("#6fb573");
    pen.oval(16, -50, 22, 12).fill("#4c9a64");
  });
  pen.rect(-22, -88, 44, 34).stroke("#d9a441", 3.5);
}

function drawSconce(pen: Pen, x: number): void {
  pen.glow(x, -76, 24, 28, "#fff0b0aa");
  pen.path([x, -74], [x, -64]).rod("#d9a441", 1.6);
  pen.polygon([x - 3, -84], [x + 3, -84], [x + 6, -74], [x - 6, -74]).solid("#fff2b8");
}

export const cafe: Theme = {
  title: "Café",
  cliff: { lip: "#e3b47e", face: "#a8604c" },
  lights: ["#ffe9a838"],
  drawBackdrop(pen, width, height) {
    drawSky(pen, width, height, "#3c2a63", "#8a4a7c", "#e8837a", "#ffc48a");
    pen.glow(width * 0.14, height * 0.66, 220, 220, "#ffe9b088");
    pen.oval(width * 0.14, height * 0.66, 42).fill("#fff0c4");
    drawCloud(pen, width * 0.84, height * 0.22, 24, "#b5628a");
    drawCloud(pen, width * 0.12, height * 0.3, 18, "#cf7485");
    drawSkyline(pen, width, height, 0.36, "#a85c7c", 1);
    drawSkyline(pen, width, height, 0.2, "#5c3563", 3);
  },
  pave(pen, tile) {
    const { x, y } = tile;
    slab(pen, tile).fill("#96603f");
    for (let board = 0; board < 4; board++) {
      const at = board / 4 - 0.49;
      if ((x + y) % 2) pen.rect(x + at, y - 0.49, 0.23, 0.98);
      else pen.rect(x - 0.49, y + at, 0.98, 0.23);
      pen.fill(mix("#cf955c", "#b57846", noise(x, y, board)));
    }
  },
  walls: {
    trim: FRAME,
    cover(pen, width) {
      pen.rect(0, -WALL_HEIGHT, width, WALL_HEIGHT).fill("#f5e0bd");
      every(16, width, (x) => pen.rect(x, -WALL_HEIGHT, 8, WALL_HEIGHT).fill("#efd3a9"));
      pen.rect(0, -34, width, 34).fill("#2f7a6d");
      every(32, width, (x) => pen.rect(x + 4, -27, 24, 18, 1).stroke("#225e57", 1.5));
      pen.rect(0, -36, width, 3).fill(FRAME);
      pen.rect(0, -5, width, 5).fill(FRAME);
      pen.rect(0, -WALL_HEIGHT, width, 5).fill("#fff6e4");
    },
    hang(pen, number) {
      if (number % 2 === 0) return drawWindow(pen);
      for (const x of [-36, 36]) drawSconce(pen, x);
      (number % 4 === 1 ? drawMenu : drawPainting)(pen);
    },
  },
};
