/** A tournament's URL, the one whose page is on show, and the one that a room belongs to. */

import { signal } from "@preact/signals";
import { currentPath, ROOT } from "../root";
import { Stored } from "../stored";

export interface TournamentAddress {
  id: number;
  key: string;
  /** In a team's link: the key that joins it, and its id, by which the page names it. */
  team?: { key: string; id: number };
}

type Owner = TournamentAddress & { name: string };

/** It is shown in place of the lobby, while the player is in no room. */
export const shownTournament = signal(currentTournament());
/** Its name, once its page has fetched that. */
export const shownName = signal("");

/** It outlasts a reload, since after its match the server no longer ties a room to its event. */
const stored = new Stored("sessionStorage", "fixture");
const latest = signal<{ room: number; owner: Owner } | null>(JSON.parse(stored.value || "null"));

export function currentTournament(): TournamentAddress | null {
  const id = /^tournament\/(\d{1,9})\/?$/.exec(currentPath())?.[1];
  if (!id) return null;
  const query = new URLSearchParams(location.search);
  const key = query.get("team");
  const team = key ? { key, id: Number(query.get("entry")) } : undefined;
  return { id: Number(id), key: query.get("key") ?? "", team };
}

export function tournamentPath({ id, key, team }: TournamentAddress): string {
  const query = new URLSearchParams({
    ...(key && { key }),
    ...(team && { team: team.key, entry: String(team.id) }),
  }).toString();
  return `${ROOT}tournament/${id}${query && `?${query}`}`;
}

export function screenPath(tournament: number, key: string, team = 0): string {
  const query = [key && `key=${encodeURIComponent(key)}`, team && `team=${team}`].filter(Boolean);
  return `${ROOT}tournament/${tournament}/screen${query.length ? `?${query.join("&")}` : ""}`;
}

export function tieRoom(room: number, owner: Owner): void {
  latest.value = { room, owner };
  stored.value = JSON.stringify(latest.value);
}

export function tournamentOf(room: number): Owner | null {
  return latest.value?.room === room ? latest.value.owner : null;
}
