import type { ScreenTeam } from "../messages.gen";
import { pointsOf } from "../tournament/words";
import { usePage } from "./display";
import { TeamName } from "./team-name";

interface Props {
  teams: ScreenTeam[];
  /** The rows on a page. */
  size: number;
  /** Whether there is room for wins, draws and losses. */
  full?: boolean;
}

export function Standings({ teams, size, full }: Props) {
  const rows = usePage([...teams.entries()], size);
  return (
    <table class="screen-standings" aria-label="Standings">
      <thead>
        <tr>
          <th>#</th>
          <th>Team</th>
          {full && <th>Won · drawn · lost</th>}
          <th>Points</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([index, team]) => (
          <tr key={team.id}>
            <td>{index + 1}</td>
            <td>
              <TeamName team={team} />
            </td>
            {full && <td>{`${team.wins} · ${team.draws} · ${team.losses}`}</td>}
            <td>{pointsOf(team.half_points / 2)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
