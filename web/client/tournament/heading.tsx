/** What the tournament is, when it is, and how far it has got. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { gameNamed, titleOf } from "../directory";
import { ROOT } from "../root";
import { CopyField, ShareToggle } from "../ui/copy-field";
import { Cover } from "../ui/cover";
import { Icon } from "../ui/icons";
import { describeOption } from "../ui/option-fields";
import { PlayerButton } from "../ui/player-button";
import { plural } from "../ui/plural";
import { screenPath, tournamentPath } from "./address";
import type { Tournament } from "./documents";
import type { Feed } from "./feed";
import { Timer, type ViewProps } from "./parts";
import { FORMATS, lengthOf, roundName, when } from "./words";

interface HeadingProps {
  tournament: Tournament;
  feed: Feed;
  /** More links. */
  children?: ComponentChildren;
}

export function Heading({ tournament, feed, children }: HeadingProps) {
  const { id, name, game, format, state, settings } = tournament;
  const sharing = useSignal(false);
  const size = settings.team_size;
  return (
    <section class="event-heading">
      <Cover game={game} />
      <div>
        <h1 dir="auto">{name}</h1>
        <p>
          {titleOf(game)} · {FORMATS[format]} · {size > 1 ? `teams of ${size}` : "singles"}
          {!settings.listed && " · by link"}
        </p>
      </div>
      <p class="event-progress" data-state={state}>
        <Progress tournament={tournament} live={feed.live.value} />
      </p>
      <nav aria-label="This tournament">
        <ShareToggle sharing={sharing} />
        <a href={screenPath(id, feed.address.key)} target="_blank" rel="noopener">
          <Icon name="expand" />
          Big screen
        </a>
        {children}
        {tournament.rounds.length > 0 && (
          <a href={`${ROOT}api/${feed.path("/standings.csv")}`} download>
            <Icon name="download" />
            Standings as CSV
          </a>
        )}
      </nav>
      {sharing.value && (
        <CopyField
          label="Link to this tournament"
          text={location.origin + tournamentPath({ id, key: feed.address.key })}
        />
      )}
    </section>
  );
}

function Progress({ tournament, live }: ViewProps) {
  const { state, starts, ended, check_in, check_in_opens, takes_entries } = tournament;
  const line = (title: string, ...rest: ComponentChildren[]) => (
    <>
      <strong>{title}</strong> <span>{rest}</span>
    </>
  );
  if (state === "finished" || state === "cancelled") {
    return line(state === "finished" ? "Finished" : "Cancelled", ended && when(ended, "short"));
  }
  if (state === "signup") {
    return line(
      check_in ? "Check-in is open" : takes_entries ? "Sign-up is open" : "Full",
      starts ? `Starts ${when(starts, "short")}.` : "No start time is set.",
      !check_in && check_in_opens && ` Check in from ${when(check_in_opens)}.`,
    );
  }
  if (tournament.paused) return line("Paused", "Matches that have begun play on.");
  const { rounds, round_count, bracket, awaits_director } = tournament;
  const round = roundName(tournament, rounds.length || 1);
  const title = round_count ? (bracket ? round : `${round} of ${round_count}`) : "Under way";
  if (awaits_director) return line(title, "The director starts the next round.");
  if (!live || live.delay) return line(title, live?.delay);
  const left = (seconds: number) => <Timer seconds={seconds} at={live.at} step={-1} />;
  if (live.arena_seconds) return line(title, "Pairing for another ", left(live.arena_seconds));
  if (!round_count) return line(title, "The last matches are being played.");
  if (live.next_round_seconds === null) return line(title);
  return line(title, "Next round in ", left(live.next_round_seconds));
}

function formatRule({ format, settings, round_count }: Tournament): string {
  if (format === "knockout") return "Lose, and you are out. A draw is played once more.";
  if (format === "round-robin") return "Everyone meets everyone once.";
  if (format === "arena") {
    return `For ${lengthOf(settings.arena_seconds)}, you are paired again as soon as you are free.`;
  }
  const rounds = round_count ? ` It has ${plural(round_count, "round")}.` : "";
  return `Each round, you meet a rival with about as many points.${rounds}`;
}

export function Rules({ tournament }: ViewProps) {
  const { game, format, director, settings } = tournament;
  const { best_of, options, wait_seconds, fill_to } = settings;
  return (
    <section class="panel side-panel event-rules" aria-label="How it is played">
      <h2>How it is played</h2>
      <ul>
        <li>{formatRule(tournament)}</li>
        {format !== "knockout" && <li>A win is 1 point, and a draw ½.</li>}
        {best_of > 1 && <li>Each pairing is the best of {best_of} games.</li>}
        <li>
          Keep this site open, and you are taken to each match. Whoever has not come after{" "}
          {lengthOf(wait_seconds)} forfeits.
        </li>
        {fill_to > 0 && <li>Bots fill the field to {fill_to}.</li>}
        {Object.entries(options).map(([name, value]) => (
          <li key={name}>{describeOption(gameNamed(game), { name, value })}</li>
        ))}
        <li>No rating changes.</li>
      </ul>
      {director && (
        <PlayerButton name={director}>
          <span class="name-mark">director</span>
        </PlayerButton>
      )}
    </section>
  );
}
