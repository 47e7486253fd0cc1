/** The games and the public rooms. */

import { computed, signal } from "@preact/signals";
import { type Game, get } from "./api";
import { listen } from "./connection";
import { phase } from "./login";
import type { Listing } from "./messages.gen";

const POLL_MS = 5000;

export const games = signal<Game[]>([]);
export const teamGames = computed(() => games.value.filter((game) => game.teams));
/** Those in which a player can have team-mates. */
export const teamUpGames = computed(() =>
  games.value.filter(({ teams }) => teams && teams.most > 1),
);
/** A tournament pairs two sides. */
export const tournamentGames = computed(() =>
  games.value.filter(({ teams }) => teams?.least_sides === 2),
);
export const buildableGames = computed(() => games.value.filter((game) => game.buildable));
export const rooms = signal<Listing[] | null>(null);
export const unreachable = signal(false);
/** Whether the server is refusing new rooms and bots. */
export const full = signal(false);

export function gameNamed(name: string): Game | undefined {
  return games.value.find((game) => game.name === name);
}

export function titleOf(game: string): string {
  return gameNamed(game)?.title ?? game;
}

export function hasStandingRooms({ name }: Game): boolean {
  return rooms.value?.some(({ game, standing }) => standing && game === name) ?? false;
}

/** The standing room with the most people and a free seat. Other rooms are somebody's match. */
export async function busiestRoom(): Promise<Listing | undefined> {
  const listed = rooms.value ?? (await get<Listing[]>("rooms").catch(() => []));
  const free = listed.filter(
    (room) => room.standing && !room.reserved && room.players < room.capacity,
  );
  return free.sort((a, b) => b.players - a.players)[0];
}

export async function refreshDirectory(): Promise<void> {
  try {
    if (!games.value.length) games.value = await get<Game[]>("games");
    // The server sends the rooms to those whom it knows; newcomers have to ask.
    if (phase.value === "naming") rooms.value = await get<Listing[]>("rooms");
    unreachable.value = false;
  } catch {
    unreachable.value = true;
  }
}

export function watchDirectory(): void {
  phase.subscribe(refreshDirectory);
  setInterval(() => document.hidden || refreshDirectory(), POLL_MS);
}

listen((event) => {
  if (event.type === "Rooms") rooms.value = event.rooms;
  if (event.type === "Welcome" || (event.type === "Outage" && event.lobby)) full.value = false;
  if (event.type === "Capacity") full.value = event.full;
});
