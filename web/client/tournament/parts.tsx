/** Small things that the tournament's views share. */

import { Clock } from "../ui/clock";
import { Icon } from "../ui/icons";
import type { LiveMatch, Pairing, Team, Tournament } from "./documents";
import type { TimedLive } from "./feed";
import { type Meeting, markOf } from "./results";

/** What a view of a tournament is given. `own` is the reader's team. */
export interface ViewProps {
  tournament: Tournament;
  live?: TimedLive | null;
  own?: number;
  /** Without it, pairings cannot be pressed. */
  onPick?: (meeting: Meeting) => void;
}

export function TeamName({ team }: { team: Team | undefined }) {
  return (
    <span class="team-name" title={team?.name}>
      <bdi>{team?.name}</bdi>
      {team?.bots && (
        <span role="img" aria-label="(bots)">
          <Icon name="bot" />
        </span>
      )}
    </span>
  );
}

interface SideProps {
  team: Team;
  own?: number;
  pairing?: Pairing;
  match?: LiveMatch;
  /** What to show in place of its result. */
  mark?: string | number;
}

/** One team's line of a pairing. */
export function Side({ team, own, pairing, match, mark }: SideProps) {
  const won = pairing?.winner_id === team.id;
  const lost = !won && (pairing?.winner_id || pairing?.by === "forfeit");
  return (
    <span class="pairing-side" data-own={team.id === own} data-won={won} data-lost={!!lost}>
      <small aria-hidden="true">{team.seed}</small>
      <TeamName team={team} />
      {won && <span class="winner-mark" role="img" aria-label="(winner)" />}
      <b>{mark ?? (pairing && markOf(pairing, team.id, match))}</b>
    </span>
  );
}

/** A clock for seconds that need not be whole. */
export function Timer({ seconds, at, step }: { seconds: number; at: number; step: 1 | -1 }) {
  const whole = step < 0 ? Math.ceil(seconds) : Math.floor(seconds);
  return <Clock seconds={whole} since={at - Math.abs(whole - seconds) * 1000} step={step} />;
}
