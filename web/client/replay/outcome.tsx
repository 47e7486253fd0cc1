/** A match's stored result, team by team. */

import type { Match, Participant } from "../api";
import { byPlace, hasResigned, ordinal, placeOf } from "../places";
import { Icon } from "../ui/icons";
import { RatingChange } from "../ui/match-rating";

export function Outcome({ match }: { match: Match }) {
  const { players, winner, rated, aborted } = match;
  const teams = byPlace(match, [
    ...new Set([winner ?? [], players.map(({ team }) => team)].flat()),
  ]);
  const rivals = teams.length > 1;
  return (
    <div class="replay-outcome">
      {teams.map((team) => (
        <table key={team}>
          <thead>
            <tr>
              <th scope="col">
                {placeOf(match, team) > 0 && team !== winner && `${ordinal(placeOf(match, team))} `}
                <strong>{rivals ? team : "Players"}</strong>
                {rivals && !aborted && team === winner && (
                  <span class="replay-winner">
                    <Icon name="trophy" /> won
                  </span>
                )}
              </th>
              <th scope="col">Score</th>
              {rated && <th scope="col">Rating</th>}
            </tr>
          </thead>
          <tbody>
            {players
              .filter((player) => player.team === team)
              .map((player, place) => (
                <Row resigned={hasResigned(match, team)} key={place} {...player} />
              ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

function Row({
  name,
  bot,
  walked_out,
  score,
  rating,
  change,
  resigned,
}: Participant & { resigned: boolean }) {
  const mark = bot ? "bot" : resigned ? "resigned" : walked_out && "left";
  return (
    <tr>
      <th scope="row">
        <bdi>{name}</bdi> {mark && <span class="name-mark">{mark}</span>}
      </th>
      <td>{score}</td>
      {rating !== null && (
        <td>
          <RatingChange rating={rating} change={change ?? 0} />
        </td>
      )}
    </tr>
  );
}
