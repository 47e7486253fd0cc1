/** Counts of deletions, by which whatever shows other players knows to fetch them again. */

import { signal } from "@preact/signals";
import { listen } from "./connection";

export const erasures = signal(0);
/** Those that have changed a leaderboard. */
export const listedErasures = signal(0);

listen((event) => {
  if (event.type !== "Erased") return;
  erasures.value++;
  if (event.listed) listedErasures.value++;
});
