/** The gestures that an avatar can make. One that `lasts` goes on until a step ends it. */

import type { Gesture } from "../messages.gen";

export const GESTURES = {
  wave: { label: "Wave", key: "1", lasts: false },
  laugh: { label: "Laugh", key: "2", lasts: false },
  kiss: { label: "Kiss", key: "3", lasts: false },
  thumbs_up: { label: "Thumbs up", key: "4", lasts: false },
  cheer: { label: "Cheer", key: "5", lasts: false },
  cry: { label: "Cry", key: "6", lasts: false },
  sit: { label: "Sit", key: "7", lasts: true },
  bop: { label: "Bop", key: "8", lasts: true },
  pogo: { label: "Pogo", key: "9", lasts: true },
  disco: { label: "Disco", key: "0", lasts: true },
  robot: { label: "Robot", key: "-", lasts: true },
  none: { label: "Stop", key: "=", lasts: true },
} satisfies Record<Gesture, { label: string; key: string; lasts: boolean }>;

export interface Performer {
  /** As the server has it. */
  gesture?: Gesture;
  /** What the player has asked for, which shows until the server has had time to answer. */
  intended?: { gesture: Gesture; until: number };
}

export const known = (name: string) => (name in GESTURES ? (name as Gesture) : "none");

export function gestureOf({ gesture = "none", intended }: Performer, now: number): Gesture {
  return intended && now < intended.until ? intended.gesture : gesture;
}
