/** A sports ground by day, with a crowd in the stands. */

import { GOLD, mix, noise, WHITE } from "../colour";
import { drawBunting, drawCloud, drawHills, drawSky, drawSkyline } from "./sky";
import { every, nth, slab, type Theme, WALL_HEIGHT } from "./theme";

const SHIRTS = ["#ee4a58", "#3f82f7", "#ee4a58", "#3f82f7", "#f5bd2c", "#eef1ff", "#37b863"];
const SKINS = ["#f6cfa9", "#d9a173", "#8d5a3b", "#f0b98f"];
const BOARDS = [
  ["PLAZA", "#33418f", GOLD],
  ["PLAY ON", "#e2495c", WHITE],
  ["★ ★ ★", "#1f9e8e", WHITE],
] as const;

export const arena: Theme = {
  title: "Arena",
  cliff: { lip: "#eef1f8", face: "#8f9cc0" },
  drawBackdrop(pen, width, height) {
    drawSky(pen, width, height, "#2f7fd8", "#6db8f2", "#cfeaff", "#cfeaff");
    for (let cloud = 0; cloud < 7; cloud++) {
      const [x, y] = [
        ((cloud + noise(cloud)) / 7) * width,
        (0.06 + noise(cloud, 5) * 0.3) * height,
      ];
      drawCloud(pen, x, y, 14 + noise(cloud, 2) * 18, "#eaf5ff");
    }
    drawSkyline(pen, width, height * 0.62, 0.25, "#a3c8ee", 0);
    drawHills(pen, width, height * 0.58, 9, "#7cc47f");
    drawHills(pen, width, height * 0.7, 16, "#58ab6c");
    drawHills(pen, width, height * 0.88, 20, "#41935f");
  },
  pave(pen, tile) {
    const { x, y } = tile;
    slab(pen, tile).fill("#aab4d0");
    pen.rect(x - 0.48, y - 0.48, 0.96, 0.96, 0.04);
    pen.fill(mix((x + y) % 2 ? "#d5dcec" : "#cbd3e6", "#bcc5dd", noise(x, y) * 0.4));
  },
  walls: {
    trim: "#e9edff",
    cover(pen, width) {
      pen.rect(0, -WALL_HEIGHT, width, WALL_HEIGHT).fill("#27306b");
      for (let row = 0; row < 4; row++) {
        const y = -76 + row * 15;
        every(10, width, (along) => {
          const x = along + (row % 2) * 5;
          if (noise(x, row) < 0.12) return;
          const top = y - 9 - noise(x, row, 1) * 3;
          const shirt = mix(nth(SHIRTS, noise(x, row, 2) * 7), "#27306b", 0.42 - row * 0.08);
          if (noise(x, row, 4) < 0.2) {
            pen.path([x - 6, top - 7], [x, top + 6], [x + 6, top - 7]).stroke(shirt, 2);
          }
          pen.rect(x - 4, top, 8, 14, 3).fill(shirt);
          pen.oval(x, top - 3, 3.2).fill(mix(nth(SKINS, noise(x, row, 3) * 4), "#27306b", 0.18));
        });
        pen.rect(0, y, width, 5).fill("#4b579e");
      }
      pen.rect(0, -28, width, 28).fill("#dfe5f7");
      drawBunting(pen, width, 2 - WALL_HEIGHT);
    },
    hang(pen, number) {
      const [words, board, ink] = BOARDS[number % BOARDS.length] ?? BOARDS[0];
      pen.rect(-43, -24, 86, 20, 2).fill(board);
      pen.text(words, 0, -14, 13, ink);
    },
  },
};
