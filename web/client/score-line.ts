import type { Match } from "./api";
import { byPlace } from "./places";

const MOST_TEAMS = 4;

/** A match's score, such as "3–1", with that team's first. It is empty without rivals, or in a crowd. */
export function scoreLine(match: Match, first: string | null): string {
  const { team_scores, aborted } = match;
  const teams = byPlace(match, Object.keys(team_scores));
  if (aborted || teams.length < 2 || teams.length > MOST_TEAMS) return "";
  teams.sort((a, b) => +(b === first) - +(a === first));
  return teams.map((team) => team_scores[team]).join("–");
}
