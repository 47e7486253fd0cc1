/** What the shell reads over HTTP. */

import { ROOT } from "./root";
import type { Win } from "./tournament/documents";

export interface Choice {
  const: string | number;
  title: string;
}

export interface OptionSchema {
  type?: "integer" | "number" | "boolean" | "string";
  title?: string;
  description?: string;
  default?: string | number | boolean | null;
  enum?: (string | number)[];
  oneOf?: Choice[];
  /** Whether the server can be searched for more values than `oneOf` lists. */
  searchable?: boolean;
  /** Whether it is folded under "More options". */
  advanced?: boolean;
  /** Whether it means nothing in a room that the lobby arranges. */
  hosted?: boolean;
  /** Whether it means nothing in any other room. */
  arranged?: boolean;
  /** Whether a tournament deals it, unless an admin names secret values. */
  dealt?: boolean;
  minimum?: number;
  maximum?: number;
}

/** How many play on a side, and how many sides a match has. */
export interface TeamSizes {
  least: number;
  most: number;
  least_sides: number;
  most_sides: number;
}

export interface Game {
  name: string;
  title: string;
  blurb: string;
  bots: number;
  /** The options of the room that Play bots opens. */
  bots_options: Record<string, string>;
  teams: TeamSizes | null;
  /** Other ways to play it, each in a private room without bots. */
  presets: { title: string; options: Record<string, string> }[];
  /** What a device must have to play it. */
  needs: string[];
  /** Other kinds of quick play. */
  modes: string[];
  buildable: boolean;
  /** The options of each of its standing rooms, by the room's id. */
  standing: Record<number, Record<string, unknown>>;
  /** The other protocols that it is being served in. */
  dialects: { name: string; title: string }[];
  options: { properties?: Record<string, OptionSchema> };
}

/** Of a built room that anyone may enter. */
export interface PublicDeed {
  game: string;
  name: string;
  owner: string;
  entry: "everyone" | "link" | "friends";
}

/** The first member is the captain. */
export interface PublicTeam {
  game: string;
  members: string[];
  capacity: number;
  formed: boolean;
}

export interface Achievement {
  game: string;
  name: string;
  title: string;
  description: string;
  progress: number;
  level: number;
  levels: number;
  goal: number;
}

interface Standing {
  rating: number;
  matches: number;
  wins: number;
}

export interface Ranked extends Standing {
  rank: number;
  name: string;
}

export interface Needs {
  matches: number;
  rivals: number;
}

export interface Participant {
  name: string;
  bot: boolean;
  team: string;
  score: number;
  walked_out: boolean;
  rating: number | null;
  change: number | null;
}

export interface Match {
  id: number;
  game: string;
  title: string | null;
  team_scores: Record<string, number>;
  finished: string;
  winner: string | null;
  rated: boolean;
  aborted: boolean;
  resigned: string | null;
  /** The teams that resigned while others played on. */
  retired: string[];
  /** By team, from 1. */
  places: Record<string, number>;
  /** Whether its recording is kept. */
  replay: boolean;
  players: Participant[];
}

export interface Found {
  name: string;
  online: boolean;
}

export interface RatingPoint {
  finished: string;
  rating: number;
}

export interface Profile {
  id: number;
  name: string;
  online: boolean;
  team: PublicTeam | null;
  ratings: (Standing & { game: string })[];
  /** By game, oldest first. */
  rating_history: Record<string, RatingPoint[] | undefined>;
  /** By game, where they are not on the leaderboard yet. */
  needs: Record<string, Needs | undefined>;
  matches: Match[];
  achievements: Achievement[];
  tournament_wins: Win[];
}

export async function get<T>(path: string): Promise<T> {
  const response = await fetch(`${ROOT}api/${path}`);
  if (!response.ok) {
    throw new Error(`${path} answered ${response.status}`, { cause: response.status });
  }
  return response.json();
}
