import type { Needs } from "../api";
import { plural } from "./plural";

/** What someone must still play to be on a leaderboard, such as "2 more rated matches". */
export function describeNeeds({ matches, rivals }: Needs): string {
  const against = rivals ? `, against ${plural(rivals, "new rival")}` : "";
  return plural(matches, "more rated match", "more rated matches") + against;
}
