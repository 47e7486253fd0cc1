/** Holds back whatever would give up a seat in a match that counts, until the player agrees or it ends. */

import { effect, signal } from "@preact/signals";
import { listen, send } from "./connection";
import { me } from "./login";
import type { Prospects } from "./messages.gen";

export const atStake = signal(false);
/** What the server says each way out would mean, and the `performance.now()` of its saying so. */
export const prospects = signal<(Prospects & { at: number }) | null>(null);
/** Whether the room is a tournament's. */
export const inFixture = signal(false);
/** What the player is being asked about. */
export const walkOut = signal<(() => void) | null>(null);

/** The room in which the player has a seat, or 0. */
let seatedIn = 0;

export function afterWarning(action: () => void): void {
  if (atStake.value) walkOut.value = action;
  else proceed(action);
}

export function confirmWalkOut(): void {
  const action = walkOut.value;
  walkOut.value = null;
  if (action) proceed(action);
}

export function endMatch(type: "Resign" | "Abort" | "PlayOn" | "ClaimWin"): void {
  send({ type, room: seatedIn });
}

/** The player has seen their room, so the server need not take their going for a slip. */
function proceed(action: () => void): void {
  if (seatedIn) send({ type: "MeanToLeave", room: seatedIn });
  action();
}

listen((event) => {
  if (event.type === "Entered") {
    seatedIn = event.seat && event.room;
    inFixture.value = false;
    // `Stakes` comes later, and most arranged matches are rated.
    atStake.value = seatedIn !== 0 && event.arranged;
  }
  if (event.type === "InFixture") inFixture.value = true;
  if (event.type === "Stakes") atStake.value = seatedIn !== 0 && (event.rated || inFixture.value);
  // The others may be playing on, but this player has nothing more to lose. One who is being asked
  // stays, for the match may have ended, and its result is yet to come.
  const nothingToLose = event.type === "Prospects" && event.leaving === "nothing";
  if (nothingToLose && !inFixture.value && !walkOut.value) atStake.value = false;
  const unseated = event.type === "Left" || (event.type === "Welcome" && !event.room);
  if (unseated) seatedIn = 0;
  if (unseated || event.type === "Finished") atStake.value = false;
  if (unseated || ["Entered", "Stakes", "Finished"].includes(event.type)) prospects.value = null;
  if (event.type === "Prospects") prospects.value = { ...event, at: performance.now() };
});

effect(() => {
  if (!me.value) {
    walkOut.value = prospects.value = null;
    atStake.value = false;
  }
  // With nothing left to lose, what was held back goes ahead, once every listener has heard why.
  if (!atStake.value && walkOut.value) queueMicrotask(confirmWalkOut);
});
