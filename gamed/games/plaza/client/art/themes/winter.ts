/** Snow under the northern lights, before a log chalet. */

import { mix, noise, WHITE } from "../colour";
import type { Pen } from "../pen";
import { drawHills, drawSky, drawStars, PARTY } from "./sky";
import { every, nth, slab, type Theme, WALL_HEIGHT } from "./theme";

function drawMountains(pen: Pen, width: number, foot: number): void {
  every(150, width + 150, (x) => {
    const tall = 110 + noise(x) * 90;
    pen.polygon([x - 170, foot], [x, foot - tall], [x + 170, foot]).fill("#3b5590");
    pen.inside(() => {
      const line = foot - tall * 0.62;
      pen.polygon(
        [x - 90, line],
        [x - 30, line - 10],
        [x - 8, line + 10],
        [x + 20, line - 12],
        [x + 90, line],
        [x, foot - tall * 2],
      );
      pen.fill("#bcd0f2");
      pen.polygon([x, foot - tall], [x + 170, foot], [x + 30, foot]).fill("#14204f44");
    });
  });
}

function drawWindow(pen: Pen): void {
  pen.glow(0, -56, 44, 40, "#ffcf7a66");
  for (const x of [-32, 20]) pen.rect(x, -76, 12, 40, 1).solid("#2f7a5d");
  pen
    .rect(-18, -76, 36, 40)
    .fill(pen.fade(-76, -36, "#fff0b0", "#ffb44f"))
    .stroke("#54331f", 3);
  pen.path([0, -76], [0, -36]).stroke("#54331f", 2);
  pen.path([-18, -56], [18, -56]).stroke("#54331f", 2);
  pen.rect(-23, -39, 46, 7, 4).fill(WHITE);
}

function drawWreath(pen: Pen): void {
  pen.oval(0, -58, 13).rod("#2c8f58", 8);
  for (let berry = 0; berry < 7; berry++) {
    pen.oval(Math.sin(berry * 0.9) * 13, Math.cos(berry * 0.9) * 13 - 58, 1.8).fill("#ffd75e");
  }
  pen.polygon([-9, -50], [9, -39], [9, -50], [-9, -39]).solid("#ee4a58");
}

export const winter: Theme = {
  title: "Winter",
  cliff: { lip: "#ffffff", face: "#9cc4e8", roots: ["#bfe3fa", "#9fd0f2"] },
  drawBackdrop(pen, width, height) {
    drawSky(pen, width, height, "#0b1538", "#173668", "#2f6a94", "#2f6a94");
    drawStars(pen, width, height * 0.6);
    every(4, width, (x) => {
      const hem = height * (0.24 + Math.sin(x / 190) * 0.08 + Math.sin(x / 61) * 0.02);
      pen
        .rect(x, hem - 130, 4, 150)
        .fill(
          pen.fade(
            hem - 130,
            hem + 20,
            "#8a6fff00",
            "#6f9fff18",
            "#4fe8c030",
            "#5fffb866",
            "#5fffb800",
          ),
        );
    });
    drawMountains(pen, width, height * 0.76);
    drawHills(pen, width, height * 0.73, 10, "#6f8fc4");
    every(23, width, (x) => {
      const y = height * 0.8 + noise(x) * 24;
      pen.polygon([x - 13, y], [x, y - 38 - noise(x, 1) * 26], [x + 13, y]).fill("#24466b");
    });
    drawHills(pen, width, height * 0.84, 12, "#8eabd9");
    for (let flake = 0; flake < (width * height) / 6000; flake++) {
      pen
        .oval(noise(flake, 5) * width, noise(flake, 6) * height, 1 + noise(flake) * 1.5)
        .fill("#ffffff99");
    }
  },
  pave(pen, tile) {
    const { x, y } = tile;
    slab(pen, tile).fill(mix((x + y) % 2 ? "#f4f7ff" : "#ecf1fd", "#dde6f9", noise(x, y) * 0.4));
    if (noise(x, y, 1) < 0.35) pen.arc(x - 0.2, y - 0.2, 0.4, 0.02, 0.23).stroke("#d0dcf4", 0.05);
    pen.oval(x + noise(x, y, 2) * 0.8 - 0.4, y + noise(x, y, 3) * 0.8 - 0.4, 0.025).fill("#bfd2f4");
  },
  walls: {
    trim: "#e6eefc",
    cover(pen, width) {
      for (let y = -WALL_HEIGHT; y < 0; y += 12) {
        pen.rect(0, y, width, 12.5).fill(pen.fade(y, y + 12, "#b07848", "#93603a", "#5f3a26"));
      }
      every(16, width, (x, index) => {
        const [y, colour] = [index % 2 ? -86 : -90, nth(PARTY, index)];
        pen.path([x, y - 2], [x + 16, index % 2 ? -92 : -88]).stroke("#2b2230", 1);
        pen.glow(x, y, 9, 9, `${colour}99`);
        pen.oval(x, y, 2, 2.8).fill(colour);
      });
      every(13, width, (x) => {
        pen.polygon([x, -104], [x + 5, -104], [x + 2.5, -98 + noise(x) * 7]).fill("#cfeaff");
        pen.oval(x, -106, 10, 4 + noise(x, 1) * 3).fill(WHITE);
        pen.oval(x, 0, 16, 4 + noise(x, 2) * 6).fill("#eef3fe");
      });
    },
    hang: (pen, number) => (number % 2 ? drawWreath : drawWindow)(pen),
  },
};
