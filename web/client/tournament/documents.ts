/** The JSON of the tournaments' routes. gamed/tournaments/documents.py describes each field. */

export type State = "signup" | "running" | "finished" | "cancelled";
export type Format = "knockout" | "round-robin" | "swiss" | "arena";

export interface Head {
  id: number;
  name: string;
  game: string;
  format: Format;
  state: State;
  team_size: number;
  teams: number;
  starts: string | null;
  ended: string | null;
}

export interface Settings {
  options: Record<string, string>;
  team_size: number;
  substitutes: number;
  listed: boolean;
  by_hand: boolean;
  admit: boolean;
  best_of: number;
  rounds: number;
  third_place: boolean;
  arena_seconds: number;
  break_seconds: number;
  countdown_seconds: number;
  wait_seconds: number;
  fill_to: number;
  most_teams: number;
  screen_delay_seconds: number;
}

export interface Place {
  id: number;
  name: string;
  taken: boolean;
  substitute: boolean;
}

export interface Team {
  id: number;
  name: string;
  seed: number | null;
  status: "unadmitted" | "entered" | "playing" | "absent" | "withdrawn" | "removed";
  checked_in: boolean;
  ready: boolean;
  bots: boolean;
  alone: boolean;
  members: Place[];
}

export interface Standing {
  rank: number;
  name: string;
  points: number;
  team: number;
  wins: number;
  draws: number;
  losses: number;
  tiebreaks: number[];
}

export interface Game {
  match: number;
  scores: number[];
  winner_id: number | null;
}

export interface Pairing {
  teams: string[];
  matches: number[];
  winner: string | null;
  team_ids: number[];
  winner_id: number | null;
  by: "games" | "score" | "seed" | "bye" | "forfeit" | "correction" | null;
  games: Game[];
}

export interface Slot {
  team_ids: (number | null)[];
  pairing: number | null;
  third_place: boolean;
}

export interface LogLine {
  at: string;
  by: "director" | "operator" | "moderator" | null;
  act: string;
  text: string;
  matches: number[];
}

export interface Tournament {
  id: number;
  version: number;
  name: string;
  game: string;
  format: Format;
  state: State;
  paused: boolean;
  director: string | null;
  starts: string | null;
  ended: string | null;
  check_in: boolean;
  check_in_opens: string | null;
  takes_entries: boolean;
  awaits_director: boolean;
  watch_key: string;
  chat: string;
  settings: Settings;
  teams: Team[];
  tiebreaks: string[];
  standings: Standing[];
  round_count: number | null;
  rounds: Pairing[][];
  bracket: Slot[][] | null;
  podium: number[];
  log: LogLine[];
}

export interface LiveMatch {
  round: number;
  team_ids: number[];
  stage: "paired" | "countdown" | "waiting" | "playing";
  seconds: number;
  room: number | null;
  scores: number[] | null;
  liveliness: number;
}

export interface Live {
  version: number;
  state: State;
  delay: string;
  next_round_seconds: number | null;
  arena_seconds: number | null;
  matches: LiveMatch[];
}

export interface ListedTeam {
  row: number;
  name: string | null;
  members: string[];
  substitutes: string[];
}

export interface Win {
  tournament: number | null;
  name: string;
  game: string;
  format: Format;
  team: string | null;
  teams: number;
  bot_teams: number;
  ended: string;
}
