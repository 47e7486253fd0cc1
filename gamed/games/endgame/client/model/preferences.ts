/** What the browser remembers of a player's likes. */

import { Stored } from "@gamed/stored";
import { type Signal, signal } from "@preact/signals";

function remembered(name: string, usual: number): Signal<number> {
  const stored = new Stored("localStorage", `endgame.${name}`);
  const found = Number.parseFloat(stored.value);
  const preference = signal(Number.isFinite(found) ? found : usual);
  preference.subscribe((value) => {
    stored.value = value === usual ? "" : String(value);
  });
  return preference;
}

export const sensitivity = remembered("sensitivity", 1);
export const inverted = remembered("inverted", 0);
export const alwaysSharp = remembered("sharp", 0);
/** Whether they have finished the first flight, or turned it down. */
export const flown = remembered("flown", 0);
export const guided = remembered("guided", 0);

/** Matches if the player has asked to be spared decorative motion. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");
