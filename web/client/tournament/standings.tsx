/** The table, with its tie-breaks. */

import { TeamName, type ViewProps } from "./parts";
import { teamOf } from "./results";
import { pointsOf } from "./words";

const GONE = ["withdrawn", "removed"];

/** "Sonneborn-Berger" is SB, and "Buchholz" is Bu. */
function shorten(name: string): string {
  const words = name.split(/[\s_-]+/);
  if (words.length === 1) return name.charAt(0).toUpperCase() + name.charAt(1);
  return words.map((word) => word.charAt(0).toUpperCase()).join("");
}

/** The first `most` rows, or all. */
export function Standings({ tournament, own, most }: ViewProps & { most?: number }) {
  const { standings, tiebreaks, settings } = tournament;
  return (
    <div class="standings">
      <table aria-label="Standings">
        <thead>
          <tr>
            <th aria-label="Rank">#</th>
            <th>{settings.team_size === 1 ? "Player" : "Team"}</th>
            <th aria-label="Points">Pts</th>
            <th aria-label="Wins, draws and losses">W-D-L</th>
            {tiebreaks.map((name) => (
              <th key={name} class="tiebreak" aria-label={name} title={name}>
                {shorten(name)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.slice(0, most).map((row) => {
            const team = teamOf(tournament, row.team);
            return (
              <tr key={row.team} aria-current={row.team === own} data-rank={row.rank}>
                <td>{row.rank}</td>
                <th scope="row">
                  <TeamName team={team} />
                  {team && GONE.includes(team.status) && <small>{team.status}</small>}
                </th>
                <td class="points">{pointsOf(row.points)}</td>
                <td>{`${row.wins}-${row.draws}-${row.losses}`}</td>
                {row.tiebreaks.map((value, i) => (
                  <td key={i} class="tiebreak">
                    {pointsOf(value)}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {tiebreaks.length > 0 && (
        <p class="form-help">
          Ties go by {tiebreaks.map((name) => `${name} (${shorten(name)})`).join(", ")}, and then by
          seed.
        </p>
      )}
    </div>
  );
}
