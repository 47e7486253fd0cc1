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
  trigger: melody("triangle", 0.07, 1047, 1319, 1568, 1319, 2093),
  timeUp: [0, 0.22, 0.44].map((delay, index) => ({
    hertz: 2100,
    toHertz: 1950,
    delay,
    seconds: index === 2 ? 0.55 : 0.14,
    wave: "square",
    volume: 0.1,
  })),
} satisfies Record<string, Tone[]>;
