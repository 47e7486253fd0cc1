/** The page's URL: a room's address, or null for the lobby or a tournament's page. */

import type { Entered } from "./messages.gen";
import { linkedProfile, profilePath } from "./profile-link";
import { currentPath, ROOT } from "./root";
import { shownTournament, tournamentPath } from "./tournament/address";

export interface Address {
  room: number;
  key: string;
  spectate: boolean;
}

export function currentAddress(): Address | null {
  const room = /^room\/(\d{1,9})\/?$/.exec(currentPath())?.[1];
  if (!room) return null;
  const query = new URLSearchParams(location.search);
  return { room: Number(room), key: query.get("key") ?? "", spectate: query.has("watch") };
}

export function addressOf({ room, key, seat }: Entered): Address {
  return { room, key, spectate: seat === 0 };
}

export function pathOf(address: Address | null): string {
  const tournament = shownTournament.peek();
  if (!address && tournament) return tournamentPath(tournament);
  if (!address) return linkedProfile.peek() ? profilePath(linkedProfile.peek()) : ROOT;
  const { room, key, spectate } = address;
  const query = [key && `key=${encodeURIComponent(key)}`, spectate && "watch"].filter(Boolean);
  return `${ROOT}room/${room}${query.length ? `?${query.join("&")}` : ""}`;
}
