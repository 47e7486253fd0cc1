/** Name tags, and the marks that point things out on the floor. */

import type { Occupant } from "@gamed/messages.gen";
import { around } from "../model/iso";
import { ALARM, darker, GOLD, INK, teamColour, WHITE } from "./colour";
import { emblem, heart } from "./emblems";
import { drawBall } from "./football";
import { font, type Pen, TURN } from "./pen";

const WIDEST_NAME = 110;

export const NAME_BOX = around(WIDEST_NAME / 2 + 32, 20, 6);
export const LIVES_BOX = around(20, 14, 2);
export const IT_BOX = around(20, 26, 2);
export const GOAL_SIGN_BOX = around(42, 28, 3);
export const POINTER_BOX = around(25, 25, 25);

function measure(pen: Pen, { name, bot, away }: Occupant, team?: string) {
  const note = away ? "AWAY" : bot ? "BOT" : "";
  pen.context.font = font(11);
  const nameWidth = Math.min(pen.context.measureText(name).width, WIDEST_NAME);
  const noteWidth = note ? note.length * 6 + 7 : 0;
  const badge = team ? 12 : 0;
  return { note, nameWidth, noteWidth, badge, width: badge + nameWidth + noteWidth + 12 };
}

export const widthOfName = (pen: Pen, occupant: Occupant, team?: string) =>
  measure(pen, occupant, team).width;

/** Draws the line from a tag that is `lift` above the origin down to it. */
export function drawStem(pen: Pen, lift: number): void {
  pen
    .path([0, 0], [0, -lift - 2])
    .stroke("#141a3388", 3)
    .stroke(WHITE, 1);
}

/** Draws a tag that sits on the origin. */
export function drawName(pen: Pen, occupant: Occupant, own: boolean, team?: string): void {
  const { note, nameWidth, noteWidth, badge, width } = measure(pen, occupant, team);
  const left = (badge - nameWidth - noteWidth) / 2;
  const plate = own ? GOLD : team ? darker(teamColour(team), 0.35) : "#141a33c4";
  pen.rect(left - badge - 6, -17, width, 16, 8).fill(plate);
  if (own) pen.polygon([-4.5, -2], [4.5, -2], [0, 4]).fill(GOLD);
  if (team) emblem(pen, team, left - 8, -9, 4).fill(own ? darker(teamColour(team), 0.3) : WHITE);
  pen.text(occupant.name, left + nameWidth / 2, -9, 11, own ? INK : WHITE, WIDEST_NAME);
  if (!note) return;
  pen.rect(left + nameWidth + 4, -14.5, noteWidth - 1, 11, 5.5).fill("#aab3dc");
  pen.text(note, left + nameWidth + 3.5 + noteWidth / 2, -9, 8, INK);
}

export function drawLives(pen: Pen, lives: number): void {
  if (!lives) {
    pen.rect(-16, -13, 32, 13, 6).fill(INK);
    pen.text("OUT", 0, -6.5, 9, WHITE);
  }
  for (let life = 0; life < lives; life++) {
    heart(pen, (life - (lives - 1) / 2) * 12, -6, 4.6)
      .stroke(WHITE, 2)
      .fill(ALARM);
  }
}

export function drawIt(pen: Pen): void {
  pen.polygon([-5, -7], [5, -7], [0, 0]).stroke(WHITE, 3);
  pen.rect(-16, -24, 32, 18, 7).stroke(WHITE, 3).fill(ALARM);
  pen.polygon([-5, -7], [5, -7], [0, 0]).fill(ALARM);
  pen.text("IT!", 0, -15, 13, WHITE);
}

export function drawGoalSign(pen: Pen): void {
  const tip = () => pen.polygon([-6, -8], [6, -8], [0, 0]);
  tip().stroke(INK, 3);
  pen.rect(-39, -25, 78, 18, 7).stroke(INK, 3).fill(GOLD);
  tip().fill(GOLD);
  pen.text("Shoot here", 0, -16, 12, INK, 70);
}

/** `heading` is in turns, clockwise from the right. */
export function drawBallPointer(pen: Pen, heading: number): void {
  pen.aside((context) => {
    context.rotate(heading * TURN);
    pen.polygon([9, -10], [23, 0], [9, 10]).solid(GOLD);
  });
  pen.oval(0, 0, 14).solid(GOLD);
  drawBall(pen, 0, 0);
}

export function drawRing(pen: Pen, colour: string, radius: number): void {
  pen.oval(0, 0, radius, radius / 2).fill(`${colour}44`);
  pen.stroke(colour, 2.2);
}

export function drawHover(pen: Pen): void {
  pen.onFloor(0, () => {
    pen.rect(-0.45, -0.45, 0.9, 0.9, 0.12).fill("#ffffff44");
    pen.stroke("#1b1d3a44", 0.1).stroke(WHITE, 0.05);
  });
}

export function drawTarget(pen: Pen): void {
  pen.onFloor(0, () => {
    pen.oval(0, 0, 0.32);
    for (const [x, y] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ] as const) {
      pen.context.moveTo(x * 0.16, y * 0.16);
      pen.context.lineTo(x * 0.48, y * 0.48);
    }
    pen.stroke(INK, 0.12).stroke(GOLD, 0.06);
  });
}

export function drawDestination(pen: Pen, pulse: number): void {
  pen.onFloor(0, () => {
    pen.oval(0, 0, 0.3 + pulse * 0.05).stroke("#1b1d3a55", 0.13);
    pen.stroke(GOLD, 0.08);
    pen.oval(0, 0, 0.1).fill(GOLD);
  });
}

export function drawFootfall(pen: Pen): void {
  pen.onFloor(0, () => pen.oval(0, 0, 0.11).stroke("#1b1d3a77", 0.07).fill(GOLD));
}

export function drawRefusal(pen: Pen): void {
  pen.onFloor(0, () =>
    pen.rect(-0.45, -0.45, 0.9, 0.9, 0.12).fill(`${ALARM}77`).stroke(ALARM, 0.05),
  );
  for (const [colour, width] of [
    [INK, 6],
    [WHITE, 3],
  ] as const) {
    for (const side of [-1, 1]) pen.path([-8 * side, -5], [8 * side, 5]).stroke(colour, width);
  }
}
