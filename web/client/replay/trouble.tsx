/** The page of a replay that cannot be shown. */

import { ROOT } from "../root";
import { Solo } from "../ui/solo";
import type { Failure, Problem } from "./load";
import { Outcome } from "./outcome";

const WORDS: Record<Problem, [title: string, detail: string]> = {
  unknown: [
    "No such match",
    "The link may be cut short. A private match needs the whole link, with its key.",
  ],
  sealed: ["This replay is not open yet", "Keep this link: it will work then."],
  removed: ["This replay is gone", "Old recordings are removed to save space."],
  version: [
    "This replay cannot be played here",
    "It was recorded by another version of gamed, in a format that this one does not know.",
  ],
  damaged: ["This replay is damaged", "Its recording cannot be read."],
  unreachable: ["The replay could not be loaded", "The server is not answering."],
};

export function Trouble({ problem, match, detail }: Failure) {
  const [title, advice] = WORDS[problem];
  return (
    <Solo title={title}>
      <p>
        {detail} {advice}
      </p>
      {match && <Outcome match={match} />}
      {problem === "unreachable" && (
        <button type="button" class="primary" onClick={() => location.reload()}>
          Try again
        </button>
      )}
      <a class="link-button" href={ROOT}>
        To the lobby
      </a>
    </Solo>
  );
}
