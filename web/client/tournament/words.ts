/** How tournaments, their rounds and their times are named. */

import { plural } from "../ui/plural";
import type { Format, Tournament } from "./documents";

export const FORMATS: Record<Format, string> = {
  knockout: "Knockout",
  "round-robin": "Round robin",
  swiss: "Swiss",
  arena: "Arena",
};

export const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
const QUARTERS = ["", "¼", "½", "¾"];
const DAY = { weekday: "short", day: "numeric", month: "short" } as const;

export function roundName({ bracket }: Tournament, round: number): string {
  return (bracket && LAST_ROUNDS[bracket.length - round]) || `Round ${round}`;
}

/** "8 teams", or "8 players" where a team is one. */
export function fieldOf(teams: number, teamSize: number): string {
  return plural(teams, teamSize === 1 ? "player" : "team");
}

/** A moment in the reader's time zone, without the parts of its date that go without saying. */
export function when(iso: string, timeZoneName?: "short"): string {
  const [date, now] = [new Date(iso), new Date()];
  const time = { hour: "numeric", minute: "2-digit", timeZoneName } as const;
  if (date.toDateString() === now.toDateString()) {
    return `today, ${date.toLocaleTimeString(undefined, time)}`;
  }
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return date.toLocaleString(undefined, { ...DAY, year, ...time });
}

export function dayOf(iso: string): string {
  return new Date(iso).toLocaleDateString(undefined, { dateStyle: "long" });
}

export function lengthOf(seconds: number): string {
  return seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute");
}

/** Points as a crosstable has them: 2½. */
export function pointsOf(points: number): string {
  const size = Math.abs(points);
  const figure = `${Math.floor(size) || ""}${QUARTERS[Math.floor((size % 1) * 4)]}` || "0";
  return points < 0 ? `−${figure}` : figure;
}
