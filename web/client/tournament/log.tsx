/** What has happened, and what the director has done, the latest first. */

import { useSignal } from "@preact/signals";
import type { ViewProps } from "./parts";
import { Replays } from "./rounds";
import { when } from "./words";

const FIRST_SHOWN = 50;

export function EventLog({ tournament }: ViewProps) {
  const all = useSignal(false);
  const lines = [...tournament.log.entries()].reverse();
  const shown = all.value ? lines : lines.slice(0, FIRST_SHOWN);
  return (
    <>
      <ol class="event-log" aria-label="Log">
        {shown.map(([i, { at, by, text, matches }]) => (
          <li key={i}>
            <small>
              <time dateTime={at}>{when(at)}</time> {by && <span class="name-mark">{by}</span>}
            </small>
            <p>
              {text} <Replays tournament={tournament} matches={matches} />
            </p>
          </li>
        ))}
      </ol>
      {shown.length < lines.length && (
        <button type="button" class="text-link" onClick={() => (all.value = true)}>
          Show all {lines.length}
        </button>
      )}
    </>
  );
}
