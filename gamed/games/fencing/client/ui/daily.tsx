/** The daily puzzle: its front card, its board of times, and when the next comes. */

import { plural } from "@gamed/ui/plural";
import { useComputed } from "@preact/signals";
import type { Board, Time, Times } from "../messages.gen";
import type { Match } from "../model/match";
import { minutes } from "./parts";
import { RuleList } from "./rules";

const DAY_MS = 86_400_000;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeZone: "UTC" });

interface DailyProps {
  match: Match;
  times: Times;
}

export const timeOf = ({ ms }: Time) => minutes(Math.floor(ms / 1000));

export function DailyFront({ match, times, board }: DailyProps & { board: Board }) {
  const { day, tried, own } = times;
  const outcome = own ? `You took ${timeOf(own)}. ${rankOf(times)}` : "You have had your try.";
  return (
    <div class="fencing-gathering narrow">
      <section class="panel fencing-front" aria-label="The daily">
        <small>{DATE.format(new Date(day))}</small>
        <h2>The daily</h2>
        <p>
          {tried
            ? outcome
            : "Everyone gets the same puzzle, and one try. Once you start, the clock runs even if you leave."}
        </p>
        {tried && <NextDaily match={match} times={times} />}
        {!tried && match.hosting.value && (
          <button type="button" class="primary" onClick={() => match.send({ type: "Start" })}>
            Start
          </button>
        )}
      </section>
      <section class="panel">
        <h3>Best times</h3>
        <TimeTable times={times} />
      </section>
      {!tried && (
        <section class="panel">
          <h3>How to play</h3>
          <RuleList board={board} />
        </section>
      )}
    </div>
  );
}

export function rankOf({ own, solvers }: Times): string {
  if (!own) return "";
  return solvers === 1 ? "You are the first to solve it." : `You rank ${own.rank} of ${solvers}.`;
}

export function NextDaily({ match, times }: DailyProps) {
  const minute = useComputed(() => {
    match.now.value; // Read, to be worked out again at each tick.
    return Math.floor(Date.now() / 60_000);
  });
  const left = (Date.parse(times.day) + DAY_MS) / 60_000 - minute.value;
  const wait = `${left >= 60 ? `${Math.floor(left / 60)} h ` : ""}${left % 60} min`;
  return (
    <small>
      {left > 0
        ? `The next puzzle comes in ${wait}.`
        : "The next puzzle is out: choose Daily in the lobby."}
    </small>
  );
}

export function TimeTable({ times: { best, own, solvers } }: { times: Times }) {
  if (!solvers) return <p>Nobody has solved it yet.</p>;
  const rows = own && !best.some(({ name }) => name === own.name) ? [...best, own] : best;
  return (
    <table class="fencing-times" aria-label="Best times">
      <caption>{plural(solvers, "solver")}</caption>
      <tbody>
        {rows.map((time) => (
          <tr key={time.name} data-own={time.name === own?.name}>
            <td>{time.rank}</td>
            <th scope="row">
              <span class="seat-name">
                <bdi>{time.name}</bdi>
                {time.name === own?.name && <span class="name-mark you">you</span>}
              </span>
            </th>
            <td>{timeOf(time)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
