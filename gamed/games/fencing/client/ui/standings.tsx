/** The final scores: team by team or, with no rivals, solver by solver. */

import type { Win } from "../messages.gen";
import type { Match } from "../model/match";
import { Emblem } from "./parts";

export function Standings({ match, win, winner }: { match: Match; win: Win; winner: number }) {
  // After a forfeit the winner may have the lower score.
  const won = (team: number) => Number(team === winner);
  const ranked = match.teams.value
    .map((score, team) => ({ ...score, team }))
    .sort((a, b) => won(b.team) - won(a.team) || b[win] - a[win] || b.squares - a.squares);
  return (
    <table class="fencing-standings">
      <Head columns={["Team", "Entries", "Squares"]} />
      <tbody>
        {ranked.map(({ team, entries, squares }) => (
          <tr key={team} data-team={team}>
            <th scope="row">
              <Emblem team={team} /> <bdi>{match.titleOf(team)}</bdi>
              <small>
                {match.membersOf(team).map(({ id, name, bot }) => (
                  <bdi key={id}>{bot ? `${name} (bot)` : name}</bdi>
                ))}
              </small>
            </th>
            <td>{entries}</td>
            <td>{squares}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Shares({ match }: { match: Match }) {
  const solvers = match.membersOf(0).toSorted((a, b) => b.squares - a.squares);
  return (
    <table class="fencing-standings">
      <Head columns={["Solver", "Squares", "Misses"]} />
      <tbody>
        {solvers.map(({ id, name, squares, misses }) => (
          <tr key={id} data-team={0}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{squares}</td>
            <td>{misses}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Head({ columns }: { columns: string[] }) {
  return (
    <thead>
      <tr>
        {columns.map((column) => (
          <th key={column} scope="col">
            {column}
          </th>
        ))}
      </tr>
    </thead>
  );
}
