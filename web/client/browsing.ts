/** The pages of people and of teams that the lobby follows. */

import { signal } from "@preact/signals";
import { listen, send } from "./connection";
import type { People, Teams } from "./messages.gen";

export const people = signal<People | null>(null);
export const seekingTeams = signal<Teams | null>(null);
export const formedTeams = signal<Teams | null>(null);
/** The game whose teams are listed, or empty for every game. */
export const browsedGame = signal("");

export function browsePeople(page: number): void {
  send({ type: "BrowsePeople", page });
}

export function browseTeams(formed: boolean, page: number): void {
  send({ type: "BrowseTeams", formed, game: browsedGame.value, page });
}

export function browseGame(game: string): void {
  browsedGame.value = game;
  browseTeams(false, 0);
  browseTeams(true, 0);
}

listen((event) => {
  if (event.type === "People") people.value = event;
  if (event.type === "Teams") (event.formed ? formedTeams : seekingTeams).value = event;
  // The server forgets what is followed with each room and each connection.
  if (event.type === "Left" || (event.type === "Welcome" && !event.room)) {
    browsePeople(people.value?.page ?? 0);
    browseTeams(false, seekingTeams.value?.page ?? 0);
    browseTeams(true, formedTeams.value?.page ?? 0);
  }
});
