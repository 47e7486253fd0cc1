/** An avatar's head, drawn about its centre. `yaw` is 0 facing the viewer, and grows rightwards. */

import type { Outfit } from "../model/figure";
import type { Point } from "../model/iso";
import { darker, INK, lighter, mix, WHITE } from "./colour";
import type { Pen } from "./pen";
import type { Mood } from "./postures";

const RADIUS = 12;
const LIPS = "#8e2b44";
/** The hair that hangs down, and how far. */
const LENGTHS: Record<string, number> = { Long: 22, Bob: 15 };
/** The hats that leave room for hair that stands up. */
const LIGHT_HATS = ["Bow", "Headphones", "Cat ears"];

interface Head {
  pen: Pen;
  outfit: Outfit;
  skin: string;
  yaw: number;
  lashes: boolean;
  mood?: Mood;
}

/** Where a point on the head's equator is seen, and how much it faces the viewer. */
function bearing({ yaw }: Head, longitude: number, radius = RADIUS) {
  return { x: Math.sin(yaw + longitude) * radius, near: Math.cos(yaw + longitude) };
}

export function drawHead(head: Head, bunnyEars: boolean): void {
  const { pen, outfit, skin } = head;
  drawTails(head, false);
  if (!outfit.ha || LIGHT_HATS.includes(outfit.ha.style)) drawCrest(head);
  pen.oval(0, 0, RADIUS + 0.6, RADIUS).solid(outfit.hr?.hex ?? skin);
  pen.inside(() => drawFace(head));
  if (outfit.hr) pen.arc(0, 0, 9.6, 0.6, 0.71).stroke(`${lighter(outfit.hr.hex, 0.5)}99`, 1.6);
  drawEars(head);
  drawTails(head, true);
  drawHat(head);
  if (bunnyEars) drawBunnyEars(head);
}

/** Hair that hangs down, which is in front of the body only when seen from behind. */
export function drawLongHair({ pen, outfit, yaw }: Head): void {
  const length = LENGTHS[outfit.hr?.style ?? ""];
  if (!outfit.hr || !length) return;
  const half = 12.6 - Math.abs(Math.sin(yaw)) * 3.5;
  pen.rect(-half - Math.sin(yaw) * 3.8, -4, half * 2, length, [6, 6, 5, 5]).solid(outfit.hr.hex);
}

function drawCrest(head: Head): void {
  const { pen, outfit } = head;
  if (!outfit.hr) return;
  const { style, hex } = outfit.hr;
  const ring = (count: number, from: number, to: number, reach: (index: number) => number) =>
    Array.from({ length: count }, (_, index): Point => {
      const angle = from + ((to - from) * index) / (count - 1);
      return [Math.sin(angle) * reach(index), -Math.cos(angle) * reach(index)];
    });
  if (style === "Spiky") pen.polygon(...ring(13, -1.5, 1.5, (i) => (i % 2 ? 18 : 12))).solid(hex);
  if (style === "Curly")
    for (const [x, y] of ring(8, -1.8, 1.8, () => 11.5)) pen.oval(x, y, 5).solid(hex);
  if (style === "Quiff")
    pen.oval(bearing(head, 0.3, 5).x, -11.5, 9, 5, -Math.sin(head.yaw + 0.3) * 0.4).solid(hex);
  if (style === "Afro") pen.oval(0, -5, 17, 15.5).solid(hex);
  if (style === "Tuft")
    pen.polygon([-5, -9], ...ring(7, -0.5, 0.5, (i) => (i % 2 ? 16 : 21)), [5, -9]).solid(hex);
  if (style === "Bun") pen.oval(bearing(head, Math.PI, 4).x, -14, 6, 5.4).solid(hex);
}

function drawTails(head: Head, inFront: boolean): void {
  const { pen, outfit } = head;
  if (!outfit.hr) return;
  const { style, hex } = outfit.hr;
  const roots = style === "Ponytail" ? [Math.PI - 0.25] : style === "Bunches" ? [-1.9, 1.9] : [];
  for (const longitude of roots) {
    const { x, near } = bearing(head, longitude, 14);
    if (near > 0.3 !== inFront) continue;
    pen.oval(x * 1.05, 4, 4.4, style === "Ponytail" ? 10 : 7.5, -x * 0.022).solid(hex);
    pen.oval(x * 0.92, -4, 2.6, 2).solid("#ff7fae");
  }
}

function drawFace(head: Head): void {
  const { pen, outfit, skin, yaw } = head;
  const front = bearing(head, 0);
  if (front.near < -0.9) return;
  const centre = front.near < -0.1 ? Math.sign(front.x) * 19 : Math.sin(yaw) ** 3 * 8.5;
  pen.oval(centre, 4.4, 11.2, 11).fill(skin);
  pen.inside(() => {
    pen.oval(-3, -3, 17).stroke(`${darker(skin, 0.5)}22`, 5);
    if (outfit.fa?.style === "Beard") pen.oval(centre, 12, 12, 7).fill(outfit.fa.hex);
  });
  if (outfit.hr) {
    const parted = ["Long", "Bun", "Bunches"].includes(outfit.hr.style);
    const locks = parted
      ? [-7, 7]
      : ["Quiff", "Afro", "Tuft"].includes(outfit.hr.style)
        ? []
        : [-6, 0, 6];
    for (const lock of locks) {
      pen.oval(centre + lock, -6.6, parted ? 8 : 4.8, 3.8, parted ? lock * 0.07 : -0.4);
      pen.fill(outfit.hr.hex);
    }
  }
  if (front.near < -0.1) return;
  drawEyes(head);
  drawMouth(head, front.x * 0.74);
}

function drawEyes(head: Head): void {
  const { pen, outfit, skin, lashes, yaw, mood } = head;
  // Features turn less than the head does, which keeps a face friendly in profile.
  const eased = { ...head, yaw: Math.asin(Math.sin(yaw)) * 0.72 };
  const eyes = [-1, 1].map((side) => ({ side, ...bearing(eased, side * 0.42, 11) }));
  for (const { side, x, near } of eyes) {
    if (near < 0.2) continue;
    const cheek = x + side * 2;
    if (mood === "laughing" || (mood === "winking" && side > 0)) {
      pen.arc(x, 3, 2, 0.53, 0.97).stroke(INK, 1.3);
    } else if (mood === "crying" || mood === "kissing") {
      pen.arc(x, 1, 2, 0.05, 0.45).stroke(INK, 1.3);
    } else {
      pen.oval(x, 2, 1.6, 2.3).fill(INK);
      pen.oval(x - 0.4, 1.1, 0.65).fill("#ffffff");
    }
    if (lashes) pen.path([x, 0.6], [x + side * 2.5, -0.2]).stroke(INK, 0.9);
    pen.oval(cheek, 5.8, 2.2, 1.4).fill(outfit.hd?.style === "Cheery" ? "#ff5f7e77" : "#ff5f7e30");
    if (outfit.hd?.style === "Freckled") {
      for (const dx of [-1.4, 0, 1.4]) {
        pen.oval(cheek + dx, dx ? 5.3 : 6.3, 0.5).fill(mix(skin, "#5a2a10", 0.55));
      }
    }
    if (!outfit.ea) continue;
    if (outfit.ea.style === "Stars") pen.star(x, 2, 5.2);
    else if (outfit.ea.style === "Square") pen.rect(x - 3.5, -1, 7, 6, 1);
    else pen.oval(x, 2, 2.4 + near * 1.4, 3.5);
    pen.fill(outfit.ea.style === "Shades" ? INK : "#ffffff44");
    pen.stroke(outfit.ea.hex, 1.2);
    pen.path([x + side * 3.6, 1.2], [x + side * (side * x < 0 ? 9 : 6), 0.8]);
    pen.stroke(outfit.ea.hex, 1.1);
  }
}

function drawMouth({ pen, outfit, mood }: Head, x: number): void {
  if (mood === "laughing")
    pen.arc(x, 5.8, 3.8, 0, 0.5).fill(LIPS).oval(x, 8.4, 2, 1).fill("#ff8fa5");
  else if (mood === "kissing") pen.oval(x, 7.4, 1.4, 1.6).fill("#e0446a");
  else if (mood === "crying") pen.arc(x, 9.4, 3, 0.5, 1).fill(LIPS);
  else if (mood || outfit.hd?.style === "Cheery") pen.arc(x, 6.4, 2.5, 0, 0.5).fill(LIPS);
  else pen.arc(x, 5.4, 2.6, 0.12, 0.38).stroke("#6a2436", 1);
  if (!outfit.fa) return;
  for (const side of [-1, 1])
    pen.oval(x + side * 2.3, 5.8, 2.9, 1.3, side * 0.3).fill(outfit.fa.hex);
}

function drawEars(head: Head): void {
  if (LENGTHS[head.outfit.hr?.style ?? ""]) return;
  for (const side of [-1, 1]) {
    const { x, near } = bearing(head, side * 1.66, 11.6);
    if (near < -0.15) continue;
    head.pen.oval(x, 3.4, 2, 2.6).stroke(darker(head.skin, 0.4), 1).fill(head.skin);
  }
}

function drawHat(head: Head): void {
  const { pen, outfit } = head;
  if (!outfit.ha) return;
  const { style, hex } = outfit.ha;
  if (style === "Cap" || style === "Beanie") drawCap(head, style, hex);
  else if (style === "Crown") {
    pen.polygon([-8, -9], [-10, -20], [-4.5, -15], [0, -22], [4.5, -15], [10, -20], [8, -9]);
    pen.solid(hex).oval(0, -12.5, 1.7).fill(WHITE);
  } else if (style === "Top hat" || style === "Sun hat") {
    const [brim, height, round] = style === "Top hat" ? [14, 15, 2] : [19, 10, 8];
    pen.oval(0, -7, brim, 4).solid(darker(hex, 0.12));
    pen.rect(-9, -7 - height, 18, height, [round, round, 2, 2]).solid(hex);
    pen.rect(-9, -10.5, 18, 3).fill(lighter(hex, 0.6));
  } else if (style === "Party hat") {
    pen.polygon([-7.5, -9], [0, -24], [7.5, -9], [0, -7.5]).solid(hex);
    pen.inside(() => pen.path([-8, -9], [8, -14], [-8, -15], [8, -21]).stroke(WHITE, 1.5));
    pen.oval(0, -24, 2.3).solid(WHITE);
  } else if (style === "Bow") {
    const { x } = bearing(head, -0.9, 7);
    pen.polygon([x - 7, -16], [x + 7, -7], [x + 7, -16], [x - 7, -7]).solid(hex);
    pen.oval(x, -11.5, 2).solid(lighter(hex, 0.3));
  } else if (style === "Cat ears") {
    for (const side of [-1, 1]) {
      pen.polygon([side * 3, -11], [side * 10.5, -18], [side * 11, -6]).solid(hex);
      pen.polygon([side * 6, -11], [side * 9.3, -14.5], [side * 9.6, -9]).fill("#ffc2d8");
    }
  } else drawHeadphones(head, hex);
}

function drawHeadphones(head: Head, hex: string): void {
  const { pen } = head;
  for (const side of [-1, 1]) {
    const { x, near } = bearing(head, (side * Math.PI) / 2, 12.6);
    if (near < -0.5) continue;
    pen
      .path()
      .context.ellipse(0, 1, Math.abs(x), 14, 0, -Math.PI / 2, x > 0 ? 0 : -Math.PI, x <= 0);
    pen
      .rod(hex, 2)
      .oval(x, 2.5, 3 + Math.abs(near) * 1.5, 5)
      .solid(hex);
  }
}

function drawCap(head: Head, style: "Cap" | "Beanie", hex: string): void {
  const { pen } = head;
  const { x, near } = bearing(head, 0, 9);
  const peak = () =>
    pen.oval(x, -4.6 + near, 10.5 - Math.abs(x) * 0.15, 2.8).solid(darker(hex, 0.2));
  if (style === "Cap" && near < -0.1) peak();
  pen.path().context.ellipse(0, -4.5, 12.8, 10.5, 0, Math.PI, 0);
  pen.context.closePath();
  pen.solid(hex);
  if (style === "Cap" && near >= -0.1) peak();
  if (style !== "Beanie") return;
  pen.rect(-13.2, -7.5, 26.4, 4.6, 2).solid(lighter(hex, 0.35));
  pen.oval(0, -16.5, 3.4).solid(WHITE);
}

function drawBunnyEars(head: Head): void {
  const spread = 3 + Math.abs(Math.cos(head.yaw)) * 3;
  for (const side of [-1, 1]) {
    head.pen.oval(side * spread, -20, 4, 11, side * 0.2).solid(WHITE);
    head.pen.oval(side * spread, -19.5, 1.9, 7.5, side * 0.2).fill("#ff9cc2");
  }
}
