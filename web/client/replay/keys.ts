/** The replay's keys. They are taken before the game can see them. */

import { type Playback, SPEEDS } from "./playback";

const SKIP_MS = 5000;

function changeSpeed({ speed }: Playback, steps: number): void {
  speed.value = SPEEDS[SPEEDS.indexOf(speed.value) + steps] ?? speed.value;
}

const KEYS: Record<string, (playback: Playback) => void> = {
  " ": (playback) => playback.toggle(),
  k: (playback) => playback.toggle(),
  ArrowLeft: (playback) => playback.seek(playback.position.value - SKIP_MS),
  ArrowRight: (playback) => playback.seek(playback.position.value + SKIP_MS),
  Home: (playback) => playback.seek(0),
  End: (playback) => playback.seek(playback.duration),
  "<": (playback) => changeSpeed(playback, -1),
  ">": (playback) => changeSpeed(playback, 1),
};

export const KEY_HELP = [
  ["Space, K", "Play or pause"],
  ["← →", `Back or on by ${SKIP_MS / 1000} s`],
  ["Home, End", "The start, or the result"],
  ["< >", "Slower or faster"],
] as const;

function isForThePage({ key, target, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  const owners = key === " " ? "dialog, button, select, summary" : "dialog";
  // With Shift an arrow is left to the game, which may turn its camera by it.
  const shifted = shiftKey && key.startsWith("Arrow");
  return ctrlKey || metaKey || altKey || shifted || Boolean((target as Element).closest(owners));
}

/** Returns what stops it. */
export function watchKeys(playback: Playback): () => void {
  function press(event: KeyboardEvent) {
    const action = KEYS[event.key];
    if (!action || isForThePage(event)) return;
    event.preventDefault();
    event.stopPropagation();
    action(playback);
  }
  addEventListener("keydown", press, { capture: true });
  return () => removeEventListener("keydown", press, { capture: true });
}
