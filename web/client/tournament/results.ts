/** Reads a pairing's result, or its live score, out of the documents. */

import { isolated } from "../situation";
import type { Live, LiveMatch, Pairing, Team, Tournament } from "./documents";

/** Names a pairing across versions of the document. */
export interface Meeting {
  round: number;
  teams: number[];
}

const indexes = new WeakMap<Tournament, Map<number, Team>>();

export function teamOf(tournament: Tournament, id: number | null | undefined): Team | undefined {
  if (!indexes.has(tournament)) {
    indexes.set(tournament, new Map(tournament.teams.map((team) => [team.id, team])));
  }
  return id ? indexes.get(tournament)?.get(id) : undefined;
}

function isOf({ team_ids }: Pairing | LiveMatch, teams: number[]): boolean {
  return team_ids.every((id) => teams.includes(id));
}

export function pairingOf(tournament: Tournament, { round, teams }: Meeting): Pairing | undefined {
  return tournament.rounds[round - 1]?.find((pairing) => isOf(pairing, teams));
}

export function matchOf(live: Live | null | undefined, at: Meeting): LiveMatch | undefined {
  return live?.matches.find((match) => match.round === at.round && isOf(match, at.teams));
}

export function gamesWon({ games }: Pairing, team: number): number {
  return games.filter(({ winner_id }) => winner_id === team).length;
}

export function liveScore(match: LiveMatch | undefined, team: number): number | undefined {
  return match?.scores?.[match.team_ids.indexOf(team)];
}

/** What stands beside a team: its score in a single game, or else the games that it has won. */
export function markOf(pairing: Pairing, team: number, match?: LiveMatch): string {
  const { by, games, winner_id, team_ids } = pairing;
  if (by === "bye") return "";
  if (by === "forfeit" || by === "correction") {
    if (winner_id === team) return "W";
    return by === "forfeit" ? "F" : winner_id ? "L" : "½";
  }
  if (!games.length) return String(liveScore(match, team) ?? "");
  const single = by && games.length === 1;
  return String(single ? games[0]?.scores[team_ids.indexOf(team)] : gamesWon(pairing, team));
}

/** How it was decided, where the score does not tell. */
export function remarkOf({ by, winner_id }: Pairing): string {
  if (by === "bye") return "Bye";
  if (by === "forfeit") return winner_id ? "Won by forfeit" : "Both forfeited";
  if (by === "correction") return winner_id ? "Result set by hand" : "Draw set by hand";
  if (by === "score") return "Level on games, won on total score";
  if (by === "seed") return "Level on games and score, won by the higher seed";
  return by && !winner_id ? "Draw" : "";
}

/** A team's latest pairing, as its players are told of it, or "" if that is not decided. */
export function lastResultOf({ rounds }: Tournament, team: number): string {
  const pairing = rounds.flat().findLast(({ team_ids }) => team_ids.includes(team));
  if (!pairing?.by) return "";
  const { by, winner_id, teams, team_ids } = pairing;
  if (by === "bye") return "You have a bye.";
  const rival = isolated(teams[1 - team_ids.indexOf(team)] ?? "");
  const how = by === "forfeit" ? " by forfeit" : "";
  if (winner_id) return `You ${winner_id === team ? "beat" : "lost to"} ${rival}${how}.`;
  return how ? `You and ${rival} both forfeited.` : `You drew with ${rival}.`;
}
