/** The field: each team with its players, and whether it is ready. */

import { PlayerButton } from "../ui/player-button";
import type { Team, Tournament } from "./documents";
import { TeamName, type ViewProps } from "./parts";

const STATUSES: Partial<Record<Team["status"], string>> = {
  unadmitted: "not admitted yet",
  absent: "did not come",
  withdrawn: "withdrew",
  removed: "removed",
};

function statusOf(team: Team, { state, check_in, settings }: Tournament): string {
  if (STATUSES[team.status] || state !== "signup") return STATUSES[team.status] ?? "";
  if (check_in && !team.bots) return team.checked_in ? "checked in" : "not checked in";
  return team.alone && settings.team_size > 1 ? "gets a team at the start" : "";
}

export function Teams({ tournament, own }: ViewProps) {
  if (!tournament.teams.length) return <p class="form-help">Nobody has signed up yet.</p>;
  return (
    <ul class="event-teams" aria-label="Entries">
      {tournament.teams.map((team) => {
        const status = statusOf(team, tournament);
        const [first, second] = team.members;
        const single = first?.taken && first.name === team.name && !second;
        return (
          <li key={team.id} aria-current={team.id === own}>
            <header>
              {team.seed && <small title="Seed">{team.seed}</small>}
              {single ? <PlayerButton name={team.name} /> : <TeamName team={team} />}
              {status && (
                <span class="name-mark" data-good={status === "checked in"}>
                  {status}
                </span>
              )}
            </header>
            {!single && <Members team={team} />}
          </li>
        );
      })}
    </ul>
  );
}

export function Members({ team }: { team: Team }) {
  return (
    <div class="event-members">
      {team.members.map(({ id, name, taken, substitute }) => {
        const mark = substitute && <span class="name-mark">substitute</span>;
        return taken ? (
          <PlayerButton key={id} name={name}>
            {mark}
          </PlayerButton>
        ) : (
          <small key={id}>
            <bdi>{name}</bdi> (not here yet) {mark}
          </small>
        );
      })}
    </div>
  );
}
