/** Holds back whatever would give up a seat in a rated match, until the player agrees or it ends. */

import { effect, signal } from "@preact/signals";
import { listen } from "./connection";
import { me } from "./login";

export const atStake = signal(false);
/** What the player is being asked about. */
export const walkOut = signal<(() => void) | null>(null);

let seated = false;

export function afterWarning(action: () => void): void {
  if (atStake.value) walkOut.value = action;
  else action();
}

export function confirmWalkOut(): void {
  const action = walkOut.value;
  walkOut.value = null;
  action?.();
}

listen((event) => {
  if (event.type === "Entered") {
    seated = event.seat !== 0;
    // `Stakes` comes later, and most arranged matches are rated.
    atStake.value = seated && event.arranged;
  }
  if (event.type === "Stakes") atStake.value = seated && event.rated;
  const unseated = event.type === "Left" || (event.type === "Welcome" && !event.room);
  if (unseated || event.type === "Finished") atStake.value = false;
});

effect(() => {
  if (!me.value) {
    walkOut.value = null;
    atStake.value = false;
  }
  // With nothing left to lose, what was held back goes ahead, once every listener has heard why.
  if (!atStake.value && walkOut.value) queueMicrotask(confirmWalkOut);
});
