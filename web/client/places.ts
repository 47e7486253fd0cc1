/** Where a stored match's teams finished. */

import type { Match } from "./api";

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };

/** From 1. It is 0 between two teams, where the winner says it all. */
export function placeOf({ places }: Match, team: string): number {
  return Object.keys(places).length > 2 ? (places[team] ?? 0) : 0;
}

export function byPlace(match: Match, teams: string[]): string[] {
  return teams.toSorted((a, b) => placeOf(match, a) - placeOf(match, b));
}

export function ordinal(place: number): string {
  return `${place}${ENDINGS[ORDINALS.select(place)] ?? "th"}`;
}

export function hasResigned({ resigned, retired }: Match, team: string): boolean {
  return team === resigned || retired.includes(team);
}
