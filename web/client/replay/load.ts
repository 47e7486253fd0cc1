/** Fetches a match and its recording, or finds out why they cannot be had. */

import { ROOT } from "../root";
import { keyQuery, type ReplayAddress } from "./address";
import { type Recording, readRecording, UnknownVersion } from "./recording";

export interface Score {
  name: string;
  bot: boolean;
  team: string;
  score: number;
  walked_out: boolean;
  rating: number | null;
  change: number | null;
}

export interface Match {
  game: string;
  finished: string;
  winner: string | null;
  rated: boolean;
  replay: boolean;
  players: Score[];
}

export type Problem = "unknown" | "removed" | "version" | "damaged" | "unreachable";

export type Loaded = { match: Match; recording: Recording } | { match?: Match; problem: Problem };

export async function load(address: ReplayAddress): Promise<Loaded> {
  /** Null if the server has no such thing. */
  async function ask(part: string): Promise<Response | null> {
    const response = await fetch(
      `${ROOT}api/matches/${address.match}${part}${keyQuery(address.key)}`,
    );
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response;
  }

  try {
    const match: Match | undefined = await (await ask(""))?.json();
    if (!match) return { problem: "unknown" };
    const file = match.replay && (await (await ask("/replay"))?.blob());
    if (!file) return { match, problem: "removed" };
    return await readRecording(file).then(
      (recording) => ({ match, recording }),
      (error) => ({ match, problem: error instanceof UnknownVersion ? "version" : "damaged" }),
    );
  } catch {
    return { problem: "unreachable" };
  }
}
