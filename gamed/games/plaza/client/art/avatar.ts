/** An avatar, drawn about its feet. Its joints are placed in 3D, so one drawing faces every way. */

import type { Gender } from "../messages.gen";
import type { Effect } from "../model/effects";
import type { Outfit } from "../model/figure";
import { around, type Point } from "../model/iso";
import { drawFrost, drawShield } from "./arenas";
import { darker, GOLD, INK, lighter, teamColour, WHITE } from "./colour";
import { emblem } from "./emblems";
import { drawHead, drawLongHair } from "./head";
import { type Pen, TURN } from "./pen";

export const AVATAR_BOX = around(26, 82, 12);

export interface Portrait {
  outfit: Outfit;
  gender: Gender;
  effect: Effect;
  team?: string;
  direction: number;
  /** How much of the walk cycle is done; undefined at rest. */
  stride?: number;
}

interface Body extends Portrait {
  pen: Pen;
  skin: string;
  yaw: number;
  /** From -1 to 1: how far the right leg is ahead. */
  swing: number;
  /** From -1 to 1: how far the right foot is lifted, or the left if negative. */
  lift: number;
}

function joint({ yaw }: Body, side: number, ahead: number, up: number): Point {
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
  return [side * cos + ahead * sin, (ahead * cos - side * sin) * 0.4 - up];
}

export function drawAvatar(pen: Pen, portrait: Portrait): void {
  const { outfit, effect, direction, stride, gender } = portrait;
  const yaw = ((3 - direction) * TURN) / 8;
  const skin = outfit.hd?.hex ?? "#f8c9a0";
  const [swing, lift] =
    stride === undefined ? [0, 0] : [Math.sin(stride * TURN), Math.cos(stride * TURN)];
  const body = { ...portrait, pen, skin, yaw, swing, lift };
  const head = { pen, outfit, skin, yaw, lashes: gender === "female" };
  const far = Math.sin(yaw) > 0 ? 1 : -1;
  const fromBehind = Math.cos(yaw) < -0.1;
  const atHead = (draw: () => void) =>
    pen.aside((context) => {
      context.translate(effect.skates ? Math.sin(yaw) * 1.5 : 0, -42);
      draw();
    });

  pen.shadow(17);
  pen.aside((context) => {
    context.translate(0, effect.skates ? -4 : -Math.abs(lift) * 1.6);
    if (!fromBehind) atHead(() => drawLongHair(head));
    drawArm(body, far);
    drawLeg(body, far);
    drawLeg(body, -far);
    drawTorso(body);
    drawArm(body, -far);
    if (fromBehind) atHead(() => drawLongHair(head));
    atHead(() => drawHead(head, effect.ears ?? false));
  });
  if (effect.frozen) drawFrost(pen);
  if (effect.shielded) drawShield(pen, teamColour(portrait.team ?? ""));
}

function drawLeg(body: Body, side: number): void {
  const { pen, outfit, skin, effect } = body;
  const reach = body.swing * side * (effect.skates ? 4.5 : 6.5);
  const wide = side * (3.4 + (effect.skates ? Math.max(0, -reach) * 0.8 : 0));
  const raised = effect.skates ? 0 : Math.max(0, body.lift * side) * 2.4;
  const hip = joint(body, side * 3.2, 0, 16);
  const knee = joint(body, wide, reach * 0.6 + raised * 0.5, 10 + raised * 0.5);
  const ankle = joint(body, wide, reach, 3.5 + raised);
  const foot = (ahead: number, up: number) => joint(body, wide, reach + ahead, up + raised);
  const shoe = effect.skates ? WHITE : (outfit.sh?.hex ?? skin);

  pen.path(hip, knee, ankle);
  if (outfit.lg?.style === "Trousers") pen.rod(outfit.lg.hex, 5.4);
  else pen.rod(skin, 4.2);
  if (outfit.lg?.style === "Shorts") pen.path(hip, [knee[0], knee[1] - 1.5]).rod(outfit.lg.hex, 6);

  if (effect.skates === "ice") {
    pen.path(foot(-4, -2.6), foot(5.5, -2.6), foot(7, -1)).rod("#cfdcf2", 1.2);
  } else if (effect.skates === "roller") {
    for (const ahead of [-2.4, 4])
      pen.oval(...foot(ahead, -2), 2.2).solid(ahead > 0 ? GOLD : "#ff6fb5");
  }
  const tall = effect.skates || outfit.sh?.style === "Boots";
  pen.path(...(tall ? [foot(-0.5, 6)] : []), foot(-0.8, 2.2), foot(2.8, 2)).rod(shoe, 4.6);
  if (!tall && outfit.sh) pen.path(foot(-1.6, 0.5), foot(3.6, 0.4)).stroke(WHITE, 1.4);
}

function drawArm(body: Body, side: number): void {
  const { pen, outfit, skin, effect } = body;
  const reach = effect.tagger ? 9 : -body.swing * side * 6;
  const spread = effect.skates && !effect.tagger ? 13 : 9.6;
  const up = effect.tagger ? 26 + body.swing * side * 2 : 18 + Math.abs(reach) * 0.3;
  const shoulder = joint(body, side * 7, 0, 28);
  const elbow = joint(body, (side * (spread + 8)) / 2, reach * 0.4, (up + 29) / 2);
  const hand = joint(body, side * spread, reach, up);
  const jacket = outfit.cc?.style === "Jacket" ? outfit.cc : undefined;
  const sleeve = body.team ? { hex: teamColour(body.team) } : (jacket ?? outfit.ch);
  const long = jacket || outfit.ch?.style === "Jumper";

  pen.path(shoulder, elbow, hand).rod(long && sleeve ? sleeve.hex : skin, long ? 4.4 : 3.6);
  if (!long && sleeve) pen.path(shoulder, elbow).rod(sleeve.hex, 4.8);
  pen.oval(...hand, effect.tagger ? 3 : 2.3).solid(effect.tagger ? "#ff4560" : skin);
}

function drawTorso(body: Body): void {
  const { pen, outfit, skin, yaw, gender, team } = body;
  const { ch, cc, cp, lg, wa } = outfit;
  const half = (gender === "female" ? 7 : 7.8) - Math.abs(Math.sin(yaw)) * 1.4;
  const chest = Math.sin(yaw) * half * 0.7;
  const facesUs = Math.cos(yaw) > -0.1;

  if (lg?.style === "Skirt") {
    pen
      .polygon([-half, -18], [half, -18], [half + 3, -10], [0, -8.5], [-half - 3, -10])
      .solid(lg.hex);
  }
  pen.rect(-half, -32, half * 2, 18.5, [6, 6, 3.5, 3.5]).solid(ch?.hex ?? skin);
  pen.inside(() => {
    const trim = ch?.hex === "#f6f7fc" ? INK : WHITE;
    if (ch?.style === "Football") {
      for (const x of [-9, -3.6, 1.4, 6.8]) pen.rect(x + chest * 0.3, -32, 2.3, 19).fill(trim);
    }
    if (ch?.style === "Hoops") for (const y of [-27, -22]) pen.rect(-9, y, 18, 2.2).fill(trim);
    if (ch?.style === "Jumper") pen.rect(-9, -19, 18, 3).fill(lighter(ch.hex, 0.35));
    if (cp && facesUs) {
      if (cp.style === "Star") pen.star(chest, -23.5, 4.2).fill(cp.hex);
      else pen.oval(chest, -23.5, 3).fill(cp.hex);
    }
    if (cc) {
      const gap = facesUs ? 2.8 : -8;
      pen.rect(chest - gap - 20, -33, 20, 20).fill(cc.hex);
      pen.rect(chest + gap, -33, 20, 20).fill(cc.hex);
    }
    if (team) {
      pen.rect(-9, -33, 18, 20).fill(teamColour(team));
      emblem(pen, team, facesUs ? chest * 0.6 : 0, -22.5, 3.5).fill(WHITE);
    }
    pen.rect(-9, -16.5, 18, 4).fill(lg?.hex ?? WHITE);
    if (wa) pen.rect(-9, -18, 18, 2.4).fill(wa.hex);
    if (wa && facesUs) pen.rect(chest - 1.6, -18.3, 3.2, 3, 0.8).fill(GOLD);
    pen.rect(half - 3.2, -33, 4, 20).fill("#1d174522");
    pen.oval(0, -31, 9, 3.4).fill("#1d174530");
  });
  if (!team) drawNeckwear(body, chest, facesUs);
}

function drawNeckwear({ pen, outfit: { ca } }: Body, chest: number, facesUs: boolean): void {
  if (ca?.style === "Scarf") {
    if (facesUs) pen.path([chest + 2, -29], [chest + 3, -22]).rod(darker(ca.hex, 0.1), 3.2);
    pen.path([-6, -30], [0, -28.6], [6, -30]).rod(ca.hex, 3.6);
  } else if (ca && facesUs) {
    pen.polygon([chest, -30], [chest + 1.8, -22], [chest, -19.5], [chest - 1.8, -22]).solid(ca.hex);
  }
}
