/** Walking by arrow keys or WASD, in the directions of the screen, and acting by Space. */

import type { Tile } from "../model/iso";

const REPEAT_MS = 200;

const UP = { x: -1, y: -1 };
const DOWN = { x: 1, y: 1 };
const LEFT = { x: -1, y: 1 };
const RIGHT = { x: 1, y: -1 };

const STEPS: Record<string, Tile> = {
  ArrowUp: UP,
  KeyW: UP,
  ArrowDown: DOWN,
  KeyS: DOWN,
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
};

interface Listener {
  /** It gets an offset in tiles, again and again while keys are held. */
  step(offset: Tile): void;
  /** Keys that were held, and not just tapped, have been let go. */
  stop(): void;
  act(): void;
}

export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.closest("input, textarea, select, dialog") !== null;
}

function isForThePage(event: KeyboardEvent): boolean {
  const pressesButton = event.code === "Space" && event.target instanceof HTMLButtonElement;
  return isTyping(event) || pressesButton || event.ctrlKey || event.metaKey || event.altKey;
}

export function watchKeys({ step, stop, act }: Listener, signal: AbortSignal): void {
  const held = new Map<string, Tile>();
  let repeater: number | undefined;
  let repeated = false;

  const stepOnce = () => {
    const along = (axis: "x" | "y") =>
      Math.sign([...held.values()].reduce((sum, offset) => sum + offset[axis], 0));
    const offset = { x: along("x"), y: along("y") };
    if (offset.x || offset.y) step(offset);
  };
  const releaseAll = () => {
    held.clear();
    clearInterval(repeater);
    if (repeated) stop();
    repeated = false;
  };
  const press = (event: KeyboardEvent) => {
    const offset = STEPS[event.code];
    if (isForThePage(event) || !(offset || event.code === "Space")) return;
    event.preventDefault();
    if (!offset && !event.repeat) act();
    if (!offset || held.has(event.code)) return;
    held.set(event.code, offset);
    stepOnce();
    clearInterval(repeater);
    repeater = setInterval(() => {
      repeated = true;
      stepOnce();
    }, REPEAT_MS);
  };
  const release = (event: KeyboardEvent) => {
    held.delete(event.code);
    if (held.size === 0) releaseAll();
  };

  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
  addEventListener("blur", releaseAll, { signal });
  signal.addEventListener("abort", releaseAll);
}
