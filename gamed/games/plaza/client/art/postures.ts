/** How a body is held in each gesture, through one loop of it, and what floats beside it. */

import type { Gesture } from "../messages.gen";
import type { Point } from "../model/iso";
import { GOLD, WHITE } from "./colour";
import { type Pen, TURN } from "./pen";

export type Mood = "glad" | "laughing" | "kissing" | "winking" | "crying";

/** A joint's place: out from the middle, ahead, and up from the ground. */
type Reach = readonly [out: number, ahead: number, up: number];

export interface Arm {
  elbow: Reach;
  hand: Reach;
  thumb?: boolean;
  /** It reaches across the body or the face, which must not hide it. */
  across?: boolean;
}

export interface Posture {
  /** The arm nearer the viewer, and the other. */
  near?: Arm;
  far?: Arm;
  mood?: Mood;
  /** How far all of it leaves the ground. */
  hop?: number;
  /** How far the body sinks on its knees, and sways sideways. */
  dip?: number;
  sway?: number;
  /** In radians: the head's lean, and the body's turn. */
  tilt?: number;
  twist?: number;
  /** From -1 to 1: how far the right foot is lifted, or the left if negative. */
  lift?: number;
  /** Draws about the head's centre. `way` is 1 if the face is to the right, or else -1. */
  flourish?(pen: Pen, way: number): void;
}

export const LOOP_MS = 1000;

const ON_HIP: Arm = { elbow: [14, -1, 23], hand: [8.5, 1, 18] };
const ON_BELLY: Arm = { elbow: [11, 2, 22], hand: [4, 7, 20] };

const wave = (turns: number) => Math.sin(turns * TURN);
const bounce = (turns: number) => Math.abs(wave(turns / 2));

const aloft = (out: number, up: number): Arm => ({
  elbow: [(out + 10) / 2, 1, (up + 26) / 2],
  hand: [out, 2, up],
});

/** Draws something that swells and fades on its way out from the head. */
function drifting(pen: Pen, [x, y]: Point, age: number, draw: () => void): void {
  pen.aside((context) => {
    context.globalAlpha = Math.min(1, (1 - age) * 3);
    context.translate(x, y);
    context.scale(0.6 + age * 0.6, 0.6 + age * 0.6);
    draw();
  });
}

export function heart(pen: Pen, x: number, y: number, size: number): Pen {
  const { context } = pen.path([x, y + size]);
  context.arc(x - size / 2, y - size * 0.3, size * 0.56, TURN * 0.38, TURN * 0.93);
  context.arc(x + size / 2, y - size * 0.3, size * 0.56, TURN * 0.57, TURN * 0.12);
  context.closePath();
  return pen;
}

const notes = (time: number, colour: string) => (pen: Pen) => {
  for (const side of [-1, 1]) {
    const age = (time + (side + 1) / 4) % 1;
    drifting(pen, [side * (22 + age * 5), -age * 16], age, () => {
      pen.path([2, 2], [2, -6], [5.5, -4]).rod(colour, 1.3);
      pen.oval(0, 2.5, 2.8, 2.1, -0.4).solid(colour);
    });
  }
};

const stars = (time: number) => (pen: Pen) => {
  for (const side of [-1, 1]) {
    const age = (time * 2 + (side + 1) / 4) % 1;
    drifting(pen, [side * (20 + age * 7), -9 - age * 9], age, () => pen.star(0, 0, 4).solid(GOLD));
  }
};

/** Each takes how much of the loop is done. The first moment stands for it as a still picture. */
const POSTURES: Record<Gesture, (time: number) => Posture | undefined> = {
  none: () => undefined,
  sit: () => undefined,
  wave: (time) => ({
    near: { elbow: [15, 1, 31], hand: [19.5 + wave(time * 2) * 4, 2, 41 - wave(time * 2) * 1.5] },
    mood: "glad",
    tilt: 0.08 + wave(time) * 0.04,
  }),
  laugh: (time) => ({
    near: ON_BELLY,
    far: ON_BELLY,
    mood: "laughing",
    dip: bounce(time * 4) * 1.8,
    tilt: wave(time) * 0.14,
    flourish(pen, way) {
      const age = (time * 2 + 0.5) % 1;
      drifting(pen, [way * (21 + age * 3), -6 - age * 7], age, () => {
        pen.oval(0, 0, 8.5, 6.5).solid(GOLD).text("ha", 0, 0, 9, "#5a2a10");
      });
    },
  }),
  kiss(time) {
    const age = (time + 0.5) % 1;
    const thrown = Math.min(1, age * 2.5);
    return {
      far: {
        elbow: [11 + thrown * 2, 4, 27],
        hand: [3 + thrown * 14, 8, 35 - thrown * 3],
        across: thrown < 0.7,
      },
      near: ON_HIP,
      mood: "kissing",
      tilt: -0.1 * thrown,
      flourish: (pen, way) =>
        drifting(pen, [way * (12 + age * 17), 3 - age * 16], age, () =>
          heart(pen, 0, 0, 5.5).solid("#ff5f8f"),
        ),
    };
  },
  thumbs_up: (time) => ({
    near: { elbow: [13, 2, 24], hand: [19, 4, 29 + bounce(time * 2) * 3], thumb: true },
    far: ON_HIP,
    mood: "winking",
    tilt: 0.1,
    dip: bounce(time * 2),
  }),
  cheer(time) {
    const arm = aloft(18, 39 + bounce(time * 2) * 5);
    const hop = bounce(time * 2) * 7;
    return { near: arm, far: arm, mood: "laughing", hop, flourish: stars(time) };
  },
  cry(time) {
    const rubbing = (by: number): Arm => ({
      elbow: [12, 3, 27],
      hand: [8, 7, 34 + by],
      across: true,
    });
    return {
      near: rubbing(wave(time * 2)),
      far: rubbing(-wave(time * 2)),
      mood: "crying",
      dip: 1 + bounce(time * 3),
      flourish(pen) {
        for (const age of [(time + 0.25) % 1, (time + 0.75) % 1]) {
          for (const side of [-1, 1]) {
            drifting(pen, [side * (11 + age * 13), 1 - age * 14 + age * age * 26], age, () =>
              pen.oval(0, 0, 2, 2.7).solid("#8fdcff"),
            );
          }
        }
      },
    };
  },
  bop(time) {
    const pumping = (by: number): Arm => ({ elbow: [12, 0, 23], hand: [14, 5, 27 + by * 5] });
    const beat = wave(time + 0.25);
    return {
      near: pumping(beat),
      far: pumping(-beat),
      mood: "glad",
      dip: bounce(time * 2) * 2.5,
      sway: beat * 2.5,
      tilt: beat * 0.16,
      lift: beat,
      flourish: notes(time, "#7fd0fa"),
    };
  },
  pogo: (time) => ({
    near: aloft(17, 36 + bounce(time * 2 + 0.5) * 9),
    far: { elbow: [12, 0, 24], hand: [15, 2, 20 + bounce(time * 2 + 0.5) * 5] },
    mood: "laughing",
    hop: bounce(time * 2 + 0.5) * 10,
    lift: wave(time + 0.25) * 1.6,
    tilt: wave(time + 0.25) * 0.12,
    flourish: notes(time, "#ff9038"),
  }),
  disco(time) {
    const up = Math.max(-1, Math.min(1, wave(time + 0.25) * 1.7));
    return {
      near: { elbow: [11.5 + up * 2.5, 3, 29 + up * 6], hand: [9 + up * 11, 5, 31 + up * 13] },
      far: ON_HIP,
      mood: up > 0 ? "winking" : "glad",
      sway: up * 2.5,
      dip: 1.2 - up * 1.2,
      tilt: up * 0.14,
      twist: up * 0.2,
      flourish: notes(time, "#ff8fbd"),
    };
  },
  robot(time) {
    const beat = Math.floor(time * 4);
    const bent = (up: boolean): Arm => ({ elbow: [17, 0, 28], hand: [17.5, 0, up ? 37 : 19] });
    return {
      near: bent(beat < 2),
      far: bent(beat === 1 || beat === 2),
      twist: [0.3, 0, -0.3, 0][beat],
      dip: (beat % 2) * 2,
      flourish: notes(time, WHITE),
    };
  },
};

export const postureOf = (gesture: Gesture, time: number) => POSTURES[gesture](time);
