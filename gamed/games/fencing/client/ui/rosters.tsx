/** The teams and their players, in the shell's side panel. */

import { plural } from "@gamed/ui/plural";
import type { Member } from "../messages.gen";
import type { Match } from "../model/match";
import { Emblem } from "./parts";
import { Tokens } from "./tools";

export function Rosters({ match }: { match: Match }) {
  const board = match.board.value;
  if (!board) return null;
  const unopposed = match.unopposed.value;
  return (
    <>
      {match.teams.value.map(({ entries, squares }, team) => (
        <table
          key={team}
          class="fencing-roster"
          data-team={team}
          aria-label={unopposed ? "Solvers" : match.titleOf(team)}
        >
          {!unopposed && (
            <caption>
              <span data-named={match.sides.value.length > 0}>
                <Emblem team={team} />
                <strong dir="auto">{match.titleOf(team)}</strong>
                {board.grid && (
                  <small>
                    {plural(entries, "entry", "entries")}, {plural(squares, "square")}
                  </small>
                )}
                {board.phase === "playing" && (
                  <Tokens match={match} team={team} rules={board.rules} />
                )}
              </span>
            </caption>
          )}
          {board.grid && match.membersOf(team).length > 0 && (
            <thead>
              <tr>
                <th scope="col">Player</th>
                <th scope="col">Squares</th>
                <th scope="col">Misses</th>
              </tr>
            </thead>
          )}
          <tbody>
            {match.membersOf(team).map((member) => (
              <tr key={member.id}>
                <th scope="row">
                  <Name match={match} member={member} />
                </th>
                {board.grid && <td>{member.squares}</td>}
                {board.grid && <td>{member.misses}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </>
  );
}

export function Name({ match, member: { seat, name, bot } }: { match: Match; member: Member }) {
  const away = match.occupants.value.some((one) => one.seat === seat && one.away);
  const mark = bot ? "bot" : !seat ? "left" : away && "away";
  return (
    <span class="seat-name">
      {bot ? (
        <bdi>{name}</bdi>
      ) : (
        <button type="button" onClick={() => match.host.showProfile(name)}>
          <bdi>{name}</bdi>
        </button>
      )}
      {match.isOwn(seat) && <span class="name-mark you">you</span>}
      {mark && <span class="name-mark">{mark}</span>}
    </span>
  );
}
