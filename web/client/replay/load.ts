/** Fetches a match and its recording, or finds out why they cannot be had. */

import type { Match } from "../api";
import { ROOT } from "../root";
import { keyQuery, type ReplayAddress } from "./address";
import { type Recording, readRecording, UnknownVersion } from "./recording";

export type Problem = "unknown" | "sealed" | "removed" | "version" | "damaged" | "unreachable";

export interface Failure {
  match?: Match;
  problem: Problem;
  /** In the server's own words. */
  detail?: string;
}

export type Loaded = { match: Match; recording: Recording } | Failure;

export async function load(address: ReplayAddress): Promise<Loaded> {
  /** Null if the server has no such thing. */
  async function ask(part: string): Promise<Response | null> {
    const response = await fetch(
      `${ROOT}api/matches/${address.match}${part}${keyQuery(address.key)}`,
    );
    return response.status === 404 ? null : response;
  }

  try {
    const found = await ask("");
    if (!found?.ok) return { problem: found ? "unreachable" : "unknown" };
    const match: Match = await found.json();
    const replay = match.replay && (await ask("/replay"));
    if (!replay) return { match, problem: "removed" };
    if (!replay.ok) {
      const { reason, detail } = await replay.json();
      return reason === "sealed" ? { match, problem: reason, detail } : { problem: "unreachable" };
    }
    return await readRecording(await replay.blob()).then(
      (recording) => ({ match, recording }),
      (error) => ({ match, problem: error instanceof UnknownVersion ? "version" : "damaged" }),
    );
  } catch {
    return { problem: "unreachable" };
  }
}
