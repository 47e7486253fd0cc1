/** The matches that are under way, or about to be. */

import { useSignal } from "@preact/signals";
import { phase } from "../login";
import { go } from "../navigation";
import { Icon } from "../ui/icons";
import { screenPath, shownTournament, tieRoom } from "./address";
import type { LiveMatch, Tournament } from "./documents";
import { Side, Timer, type ViewProps } from "./parts";
import { gamesWon, liveScore, pairingOf, teamOf } from "./results";

const FIRST_SHOWN = 6;

const STAGES: Record<LiveMatch["stage"], string> = {
  paired: "Up next",
  countdown: "Starts in",
  waiting: "Waiting for a team",
  playing: "Live",
};

export function LiveMatches({ tournament, live, own = 0 }: ViewProps) {
  const all = useSignal(false);
  if (!live?.matches.length || tournament.state !== "running") return null;
  // Their order does not follow the play, so that no button moves from under a thumb.
  const isOwn = ({ team_ids }: LiveMatch) => Number(team_ids.includes(own));
  const matches = live.matches.toSorted((a, b) => isOwn(b) - isOwn(a));
  const shown = all.value ? matches : matches.slice(0, FIRST_SHOWN);
  return (
    <section class="panel event-panel" aria-label="Live scores">
      <h2>Live scores</h2>
      <ul class="pairing-grid">
        {shown.map((match) => (
          <li key={`${match.round} ${match.team_ids}`}>
            <LiveBox tournament={tournament} match={match} own={own} at={live.at} />
          </li>
        ))}
      </ul>
      {shown.length < matches.length && (
        <button type="button" class="text-link" onClick={() => (all.value = true)}>
          Show all {matches.length}
        </button>
      )}
    </section>
  );
}

interface LiveBoxProps {
  tournament: Tournament;
  match: LiveMatch;
  own?: number;
  at: number;
}

export function LiveBox({ tournament, match, own = 0, at }: LiveBoxProps) {
  const { round, team_ids, stage, seconds, room } = match;
  const pairing = pairingOf(tournament, { round, teams: team_ids });
  const playing = stage === "playing";
  const teams = team_ids.flatMap((id) => teamOf(tournament, id) ?? []);
  return (
    <>
      <div class="pairing-box" data-live={playing}>
        {teams.map((team) => (
          <Side key={team.id} team={team} own={own} mark={liveScore(match, team.id)} />
        ))}
      </div>
      <footer>
        <small>
          {STAGES[stage]}{" "}
          {stage !== "paired" && <Timer seconds={seconds} at={at} step={playing ? 1 : -1} />}
          {!!pairing?.games.length &&
            ` · games ${team_ids.map((id) => gamesWon(pairing, id)).join("–")}`}
        </small>
        {room && (
          <button
            type="button"
            class="text-link"
            aria-label={`Watch ${teams.map(({ name }) => name).join(" against ")}`}
            onClick={() => watch(tournament, room, team_ids[0])}
          >
            <Icon name="eye" />
            Watch
          </button>
        )}
      </footer>
    </>
  );
}

/** The big screen needs no name, and is the only way to see a match that is delayed. */
function watch({ id, name, watch_key, settings }: Tournament, room: number, team?: number): void {
  if (phase.value !== "known" || settings.screen_delay_seconds) {
    location.assign(screenPath(id, watch_key, team));
    return;
  }
  tieRoom(room, { id, name, key: shownTournament.value?.key ?? watch_key });
  go({ room, key: watch_key, spectate: true });
}
