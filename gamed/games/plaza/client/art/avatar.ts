/** An avatar, drawn about its feet. Its joints are placed in 3D, so one drawing faces every way. */

import type { Gender, Gesture } from "../messages.gen";
import type { Effect } from "../model/effects";
import type { Outfit } from "../model/figure";
import { around, type Point } from "../model/iso";
import { drawFrost, drawShield } from "./arenas";
import { darker, GOLD, INK, lighter, teamColour, WHITE } from "./colour";
import { emblem } from "./emblems";
import { drawHead, drawLongHair } from "./head";
import { type Pen, TURN } from "./pen";
import { type Arm, heart, postureOf } from "./postures";

export const AVATAR_BOX = around(26, 82, 12);
/** With room for a jump, for legs that hang from a seat, and for what floats about. */
export const GESTURE_BOX = around(38, 92, 22);

/** How far the body is lowered to sit, so that the hips are where the feet were. */
export const SITTING_DROP = 13;
const LONG_SLEEVED = ["Jumper", "Hoodie"];

export interface Portrait {
  outfit: Outfit;
  gender: Gender;
  effect: Effect;
  team?: string;
  direction: number;
  /** How much of the walk cycle is done; undefined at rest. */
  stride?: number;
  /** It is on a seat, whose top the drawing is about. */
  seated?: boolean;
  gesture?: Gesture;
  /** How much of the gesture's loop is done. */
  time?: number;
}

interface Body extends Portrait {
  pen: Pen;
  skin: string;
  yaw: number;
  /** From -1 to 1: how far the right leg is ahead. */
  swing: number;
  /** From -1 to 1: how far the right foot is lifted, or the left if negative. */
  lift: number;
  sitting?: "seat" | "floor";
}

function joint({ yaw }: { yaw: number }, side: number, ahead: number, up: number): Point {
  const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)];
  return [side * cos + ahead * sin, (ahead * cos - side * sin) * 0.4 - up];
}

export function drawAvatar(pen: Pen, portrait: Portrait): void {
  const { outfit, effect, direction, stride, gender, seated, gesture = "none" } = portrait;
  const posture = postureOf(gesture, portrait.time ?? 0);
  const { near, far, mood, hop = 0, dip = 0, sway = 0, tilt = 0, twist = 0 } = posture ?? {};
  const facing = ((3 - direction) * TURN) / 8;
  // A gesture cannot be read in profile, so the body turns a little towards the viewer.
  const inProfile = posture && Math.abs(Math.cos(facing)) < 0.1;
  const yaw = (inProfile ? Math.sin(facing) : facing) + (seated ? 0 : twist);
  const skin = outfit.hd?.hex ?? "#f8c9a0";
  const sitting = seated ? "seat" : gesture === "sit" ? "floor" : undefined;
  const [swing, lift] =
    stride === undefined || sitting
      ? [0, posture?.lift ?? 0]
      : [Math.sin(stride * TURN), Math.cos(stride * TURN)];
  const body: Body = { ...portrait, pen, skin, yaw, swing, lift, sitting };
  const head = { pen, outfit, skin, yaw, mood, lashes: gender === "female" };
  const farSide = Math.sin(facing) > 0.01 ? 1 : -1;
  const fromBehind = Math.cos(yaw) < -0.1;
  const farInFront = far?.across && !fromBehind;
  const legs = () => {
    for (const side of [farSide, -farSide]) drawLeg(body, side);
  };
  const aboveHips = (draw: () => void) =>
    pen.aside((context) => {
      context.translate(sway * -farSide, dip);
      draw();
    });
  const atHead = (draw: () => void) =>
    aboveHips(() => {
      pen.context.translate(effect.skates ? Math.sin(yaw) * 1.5 : 0, -32);
      pen.context.rotate(tilt * farSide);
      pen.context.translate(0, -10);
      draw();
    });
  const arm = (side: number, held?: Arm) => aboveHips(() => drawArm(body, side, held));

  if (!seated) pen.shadow(17);
  pen.aside((context) => {
    const bob = effect.skates ? 4 : Math.abs(lift) * 1.6;
    context.translate(0, sitting ? SITTING_DROP - hop / 4 : -bob - hop);
    if (!fromBehind) atHead(() => drawLongHair(head));
    if (!farInFront) arm(farSide, far);
    if (near && fromBehind) arm(-farSide, near);
    // From behind, a seat hides the legs that hang from it.
    if (!sitting || (fromBehind && !seated)) legs();
    aboveHips(() => drawTorso(body));
    if (sitting && !fromBehind) legs();
    if (!near) arm(-farSide);
    if (fromBehind) atHead(() => drawLongHair(head));
    atHead(() => drawHead(head, effect.ears ?? false));
    if (farInFront) arm(farSide, far);
    if (near && !fromBehind) arm(-farSide, near);
    context.translate(0, -42);
    posture?.flourish?.(pen, farSide);
  });
  if (effect.frozen) drawFrost(pen);
  if (effect.shielded) drawShield(pen, teamColour(portrait.team ?? ""));
}

/** How far out, ahead and up a leg's knee and foot are. */
function bendOf({ effect, swing, lift, sitting }: Body, side: number) {
  if (sitting === "floor") return { wide: side * 5, knee: [7, 15.5], reach: 12, raised: 11.5 };
  if (sitting) return { wide: side * 3.6, knee: [9, 16], reach: 10 + lift * side * 2, raised: 4 };
  const reach = swing * side * (effect.skates ? 4.5 : 6.5);
  const wide = side * (3.4 + (effect.skates ? Math.max(0, -reach) * 0.8 : 0));
  const raised = effect.skates ? 0 : Math.max(0, lift * side) * 2.4;
  return { wide, knee: [reach * 0.6 + raised * 0.5, 10 + raised * 0.5], reach, raised };
}

function drawLeg(body: Body, side: number): void {
  const { pen, outfit, skin, effect, sitting } = body;
  const {
    wide,
    reach,
    raised,
    knee: [kneeAhead = 0, kneeUp = 0],
  } = bendOf(body, side);
  const hip = joint(body, side * 3.2, sitting ? 2 : 0, 16);
  const knee = joint(body, wide, kneeAhead, kneeUp);
  const ankle = joint(body, wide, reach, 3.5 + raised);
  const foot = (ahead: number, up: number) => joint(body, wide, reach + ahead, up + raised);
  const barefoot = !outfit.sh || outfit.sh.style === "Sandals";
  const shoe = effect.skates ? WHITE : barefoot ? skin : (outfit.sh?.hex ?? skin);

  pen.path(hip, knee, ankle);
  if (outfit.lg?.style === "Trousers" || outfit.lg?.style === "Dungarees")
    pen.rod(outfit.lg.hex, 5.4);
  else pen.rod(skin, 4.2);
  const toTheKnee = outfit.lg?.style === "Shorts" || (sitting && outfit.lg?.style === "Skirt");
  if (outfit.lg && toTheKnee) pen.path(hip, [knee[0], knee[1] - 1.5]).rod(outfit.lg.hex, 6);

  if (effect.skates === "ice") {
    pen.path(foot(-4, -2.6), foot(5.5, -2.6), foot(7, -1)).rod("#cfdcf2", 1.2);
  } else if (effect.skates === "roller") {
    for (const ahead of [-2.4, 4])
      pen.oval(...foot(ahead, -2), 2.2).solid(ahead > 0 ? GOLD : "#ff6fb5");
  }
  const tall = effect.skates || outfit.sh?.style === "Boots";
  pen.path(...(tall ? [foot(-0.5, 6)] : []), foot(-0.8, 2.2), foot(2.8, 2)).rod(shoe, 4.6);
  if (!tall && outfit.sh)
    pen.path(foot(-1.6, 0.5), foot(3.6, 0.4)).stroke(barefoot ? outfit.sh.hex : WHITE, 1.4);
  if (!tall && outfit.sh && barefoot)
    pen.path(foot(1.2, 4), foot(1.2, 0.5)).stroke(outfit.sh.hex, 1.8);
}

/** The elbow and the hand of an arm that makes no gesture. */
function hanging(body: Body, side: number): [Point, Point] {
  const { effect, sitting } = body;
  const reach = effect.tagger ? 9 : sitting === "seat" ? 5 : -body.swing * side * 6;
  const spread = effect.skates && !effect.tagger ? 13 : 9.6;
  const up = effect.tagger ? 26 + body.swing * side * 2 : 18 + Math.abs(reach) * 0.3;
  return [
    joint(body, (side * (spread + 8)) / 2, reach * 0.4, (up + 29) / 2),
    joint(body, side * spread, reach, up),
  ];
}

/** An arm that is held turns less than the body does, which keeps it clear of the face. */
function holding(body: Body, side: number, { elbow, hand }: Arm): [Point, Point] {
  const turn = Math.asin(Math.sin(body.yaw)) * 0.4;
  const eased = { yaw: Math.cos(body.yaw) < -0.1 ? Math.PI - turn : turn };
  const at = ([out, ahead, up]: Arm["hand"]) => joint(eased, side * out, ahead, up);
  return [at(elbow), at(hand)];
}

function drawArm(body: Body, side: number, held?: Arm): void {
  const { pen, outfit, skin, effect } = body;
  const shoulder = joint(body, side * 7, 0, 28);
  const [elbow, hand] = held ? holding(body, side, held) : hanging(body, side);
  const jacket = outfit.cc?.style === "Jacket" ? outfit.cc : undefined;
  const sleeve = body.team ? { hex: teamColour(body.team) } : (jacket ?? outfit.ch);
  const long = jacket || LONG_SLEEVED.includes(outfit.ch?.style ?? "");

  pen.path(shoulder, elbow, hand).rod(long && sleeve ? sleeve.hex : skin, long ? 4.4 : 3.6);
  if (!long && sleeve && outfit.ch?.style !== "Vest")
    pen.path(shoulder, elbow).rod(sleeve.hex, 4.8);
  if (held?.thumb) pen.path(hand, [hand[0], hand[1] - 5.5]).rod(skin, 2.2);
  pen.oval(...hand, effect.tagger || held ? 3 : 2.3).solid(effect.tagger ? "#ff4560" : skin);
}

function drawTorso(body: Body): void {
  const { pen, outfit, skin, yaw, gender, team } = body;
  const { ch, cc, cp, lg, wa } = outfit;
  const half = (gender === "female" ? 7 : 7.8) - Math.abs(Math.sin(yaw)) * 1.4;
  const chest = Math.sin(yaw) * half * 0.7;
  const facesUs = Math.cos(yaw) > -0.1;

  if (lg?.style === "Skirt" && !body.sitting) {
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
    if (ch?.style === "Vest") pen.oval(chest, -31, 4, facesUs ? 5 : 3).fill(skin);
    if (ch?.style === "Hoodie") {
      pen.oval(0, -30, 8, facesUs ? 3 : 7).fill(darker(ch.hex, 0.2));
      if (facesUs) pen.rect(chest - 4, -21.5, 8, 4, 1.5).fill(darker(ch.hex, 0.2));
      for (const x of facesUs ? [-2, 1.2] : []) pen.rect(chest + x, -28, 0.8, 4.5).fill(trim);
    }
    if (ch?.style === "Dots") {
      for (let dot = 0; dot < 14; dot++) pen.oval(((dot * 4) % 18) - 8, dot - 30, 1).fill(trim);
    }
    if (lg?.style === "Dungarees") {
      for (const x of [-4, 2.2]) pen.rect(chest * 0.6 + x, -33, 1.8, 10).fill(lg.hex);
      pen.rect(chest * 0.6 - 4.5, -24.5, 9, 9, 1).fill(lg.hex);
    }
    if (cp && facesUs) {
      if (cp.style === "Star") pen.star(chest, -23.5, 4.2).fill(cp.hex);
      else if (cp.style === "Heart") heart(pen, chest, -23.5, 3.4).fill(cp.hex);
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
  } else if (ca?.style === "Bow tie" && facesUs) {
    pen.polygon([chest - 4, -30], [chest + 4, -25.5], [chest + 4, -30], [chest - 4, -25.5]);
    pen.solid(ca.hex);
  } else if (ca?.style === "Medal" && facesUs) {
    pen.path([chest - 3.5, -31], [chest, -24], [chest + 3.5, -31]).stroke(ca.hex, 1.6);
    pen.oval(chest, -22.5, 2.3).solid(GOLD);
  } else if (ca && facesUs) {
    pen.polygon([chest, -30], [chest + 1.8, -22], [chest, -19.5], [chest - 1.8, -22]).solid(ca.hex);
  }
}
