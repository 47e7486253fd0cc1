/** Plaza's sounds. */

import type { Tone } from "@gamed/game";

const melody = (wave: Tone["wave"], beat: number, ...notes: number[]): Tone[] =>
  notes.map((hertz, index) => ({
    hertz,
    wave,
    delay: index * beat,
    seconds: index === notes.length - 1 ? beat * 3 : beat * 1.2,
    volume: 0.3,
  }));

/** For what befalls someone else. */
export const faint = (tones: Tone[]): Tone[] =>
  tones.map((tone) => ({ ...tone, volume: (tone.volume ?? 0.5) * 0.3 }));

export const SOUNDS = {
  kick: [
    { hertz: 190, toHertz: 55, seconds: 0.12, wave: "sine", volume: 0.6 },
    { hertz: 900, seconds: 0.03, wave: "noise", volume: 0.15 },
  ],
  goal: [
    ...melody("triangle", 0.1, 523, 659, 784, 1047),
    { hertz: 1200, seconds: 1, wave: "noise", volume: 0.1 },
  ],
  tag: [{ hertz: 380, toHertz: 1100, seconds: 0.16, wave: "triangle", volume: 0.35 }],
  kit: melody("sine", 0.06, 660, 880, 1320),
  beep: [{ hertz: 660, seconds: 0.12, wave: "square", volume: 0.1 }],
  go: [{ hertz: 1320, seconds: 0.45, wave: "square", volume: 0.1 }],
  victory: melody("triangle", 0.13, 523, 523, 659, 784, 659, 1047),
  lock: [{ hertz: 880, toHertz: 1320, seconds: 0.09, wave: "triangle", volume: 0.14 }],
  capture: melody("square", 0.05, 523, 659, 784, 1047, 1319).map((tone) => ({
    ...tone,
    volume: 0.12,
  })),
  teleport: [{ hertz: 240, toHertz: 1800, seconds: 0.25, wave: "sine", volume: 0.3 }],
  throw: [{ hertz: 700, toHertz: 2600, seconds: 0.18, wave: "noise", volume: 0.4 }],
  burst: [
    { hertz: 2400, toHertz: 400, seconds: 0.35, wave: "noise", volume: 0.5 },
    { hertz: 140, toHertz: 50, seconds: 0.2, wave: "sine", volume: 0.5 },
  ],
  frozen: melody("sine", 0.05, 2637, 2349, 1976, 1568),
  upgrade: melody("triangle", 0.07, 1047, 1319, 1568, 2093),
  switch: [{ hertz: 1500, toHertz: 500, seconds: 0.05, wave: "square", volume: 0.12 }],
  door: [{ hertz: 300, toHertz: 900, seconds: 0.25, wave: "noise", volume: 0.25 }],
  light: [{ hertz: 330, seconds: 0.06, wave: "sine", volume: 0.08 }],
  notice: melody("sine", 0.08, 784, 1175),
  build: [{ hertz: 320, toHertz: 160, seconds: 0.08, wave: "triangle", volume: 0.4 }],
  timeUp: [0, 0.22, 0.44].map((delay, index) => ({
    hertz: 2100,
    toHertz: 1950,
    delay,
    seconds: index === 2 ? 0.55 : 0.14,
    wave: "square",
    volume: 0.1,
  })),
} satisfies Record<string, Tone[]>;
