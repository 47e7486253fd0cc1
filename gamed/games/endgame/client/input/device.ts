/** What the player has in their hands, and what its controls are called. */

import { signal } from "@preact/signals";

export type Device = "keyboard" | "touch" | "gamepad";
export type Action = "look" | "walk" | "shoot" | "boost" | "speed";

/** The one that was used last. */
export const device = signal<Device>(
  matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard",
);

/** Each is short enough for a key cap. */
export const CONTROLS: Record<Device, Record<Action, string>> = {
  keyboard: { look: "Mouse", walk: "W A S D", shoot: "Click", boost: "Space", speed: "Wheel" },
  touch: {
    look: "Right thumb",
    walk: "Left thumb",
    shoot: "Shoot",
    boost: "Boost",
    speed: "Speed",
  },
  gamepad: { look: "Right stick", walk: "Left stick", shoot: "RT", boost: "LT", speed: "LB RB" },
};

export const controlFor = (action: Action) => CONTROLS[device.value][action];

/** Follows keys, clicks and touches until the signal aborts. A gamepad has to be polled. */
export function followDevice(signal: AbortSignal): void {
  const options = { signal, capture: true };
  const pointed = ({ pointerType }: PointerEvent) => {
    device.value = pointerType === "mouse" ? "keyboard" : "touch";
  };
  const typed = ({ target }: KeyboardEvent) => {
    // A phone has keys too, for chat.
    if (!(target as Element).closest("input, textarea")) device.value = "keyboard";
  };
  addEventListener("pointerdown", pointed, options);
  addEventListener("keydown", typed, options);
}
