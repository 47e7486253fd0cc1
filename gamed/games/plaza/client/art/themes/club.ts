/** A night club: a dark, glossy floor under neon. */

import { noise } from "../colour";
import type { Pen } from "../pen";
import { drawSky, drawSkyline, drawStars } from "./sky";
import { every, nth, slab, type Theme, WALL_HEIGHT } from "./theme";

const NEON = ["#ff4fa8", "#3fe0f0", "#a875ff"];

const neon = (pen: Pen, colour: string) =>
  pen
    .stroke(`${colour}22`, 11)
    .stroke(`${colour}55`, 5.5)
    .stroke(colour, 2.6)
    .stroke("#ffffffcc", 0.9);

function drawMeters(pen: Pen, seed: number): void {
  pen.rect(-35, -86, 70, 58, 4).fill("#120d2c").stroke("#443585", 1.5);
  every(9, 54, (x) => {
    for (let step = 0; step < 3 + noise(x, seed) * 6; step++) {
      pen.rect(x - 30.5, -36 - step * 5.6, 7, 4, 1);
      pen.fill(step > 5 ? "#ff4fa8" : step > 2 ? "#a875ff" : "#3fe0f0");
    }
  });
}

function drawNotes(pen: Pen): void {
  neon(pen.path([-8, -45], [-8, -76], [16, -82], [16, -51]), "#3fe0f0");
  neon(pen.oval(-15, -44, 7, 5.5), "#3fe0f0");
  neon(pen.oval(9, -50, 7, 5.5), "#3fe0f0");
}

export const club: Theme = {
  title: "Club",
  cliff: { lip: "#ff6fc0", face: "#3a2d73" },
  lights: NEON.map((colour) => `${colour}55`),
  drawBackdrop(pen, width, height) {
    drawSky(pen, width, height, "#0a0820", "#1a1040", "#43186b");
    drawStars(pen, width, height * 0.6, 7000);
    for (let beam = 0; beam < 6; beam++) {
      const foot = ((beam + 0.5) / 6) * width;
      const head = foot + (beam % 2 ? 1 : -1) * height * (0.2 + noise(beam) * 0.3);
      pen.polygon([foot, height], [head - 60, 0], [head + 60, 0]);
      pen.fill(pen.fade(0, height, `${nth(NEON, beam)}00`, `${nth(NEON, beam)}55`));
    }
    drawSkyline(pen, width, height, 0.26, "#150e35", 3);
  },
  pave(pen, tile) {
    const { x, y } = tile;
    slab(pen, tile).fill("#1c1642");
    pen.rect(x - 0.48, y - 0.48, 0.96, 0.96, 0.05).fill((x + y) % 2 ? "#3a3178" : "#30286a");
    pen.path([x - 0.3, y + 0.1], [x - 0.1, y - 0.3]).stroke("#ffffff12", 0.09);
  },
  walls: {
    trim: "#4a3a94",
    cover(pen, width) {
      pen.rect(0, -WALL_HEIGHT, width, WALL_HEIGHT).fill("#1b1440");
      for (let row = 0; row < 12; row++) {
        every(20, width + 10, (x) =>
          pen
            .rect(x - (row % 2) * 10, -8.5 - row * 9, 18.5, 7.5, 1)
            .fill(noise(x, row) < 0.3 ? "#2f2366" : "#281d58"),
        );
      }
      neon(pen.path([0, -98], [width, -98]), "#ff4fa8");
      neon(pen.path([0, -12], [width, -12]), "#3fe0f0");
    },
    hang(pen, number) {
      if (number % 2) drawMeters(pen, number);
      else if (number % 4) drawNotes(pen);
      else neon(pen.star(0, -56, 25), "#ffcb47");
    },
  },
};
