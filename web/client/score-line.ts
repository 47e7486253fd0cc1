import type { Match } from "./api";

/** A match's score, such as "3–1", with that team's first. It is empty without rivals. */
export function scoreLine({ team_scores, aborted }: Match, first: string | null): string {
  const teams = Object.keys(team_scores).sort((a, b) => +(b === first) - +(a === first));
  return aborted || teams.length < 2 ? "" : teams.map((team) => team_scores[team]).join("–");
}
