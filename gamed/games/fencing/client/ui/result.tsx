/** Who won and why, and what to do next. */

import type { Board, Ending } from "../messages.gen";
import type { Match } from "../model/match";
import { NO_TEAM, nameOf } from "../model/teams";
import { Emblem, Sheet } from "./parts";

const ENDINGS: Record<Ending, string> = {
  time: "Time ran out.",
  goal: "The goal was reached.",
  uncatchable: "The lead could no longer be caught.",
  full: "Every square was claimed.",
  forfeit: "A team left the match.",
};

interface ResultProps {
  match: Match;
  board: Board;
  onClose: () => void;
}

export function ResultCard({ match, board: { result, rules }, onClose }: ResultProps) {
  if (!result) return null;
  const { winner, ending } = result;
  // After a forfeit the winner may have the lower score.
  const won = (team: number) => Number(team === winner);
  const ranked = match.teams.value
    .map((score, team) => ({ ...score, team }))
    .sort(
      (a, b) => won(b.team) - won(a.team) || b[rules.win] - a[rules.win] || b.squares - a.squares,
    );
  const territory = match.territory.value;
  const unfinished = territory?.entries.value.some((entry) => !territory.solved(entry));
  const playing = match.team.value !== undefined;
  const headline = winner === match.team.value ? "You win!" : `${nameOf(winner)} wins`;
  return (
    <Sheet label="Result" onClose={onClose}>
      <header class="fencing-verdict" data-team={winner}>
        {winner !== NO_TEAM && <Emblem team={winner} />}
        <h2>{winner === NO_TEAM ? "A draw" : headline}</h2>
        <p>{ENDINGS[ending]}</p>
      </header>
      <table class="fencing-standings">
        <thead>
          <tr>
            <th scope="col">Team</th>
            <th scope="col">Entries</th>
            <th scope="col">Squares</th>
          </tr>
        </thead>
        <tbody>
          {ranked.map(({ team, entries, squares }) => (
            <tr key={team} data-team={team}>
              <th scope="row">
                <Emblem team={team} /> {nameOf(team)}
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
      <footer>
        {match.hosting.value && (
          <button type="button" class="primary" onClick={() => match.send({ type: "Start" })}>
            Play again
          </button>
        )}
        <button type="button" onClick={onClose}>
          {playing && unfinished ? "Finish the grid" : "See the grid"}
        </button>
        {match.hosting.value && (
          <button type="button" onClick={() => match.send({ type: "Regroup" })}>
            Change teams or puzzle
          </button>
        )}
      </footer>
      {playing && !match.hosting.value && !match.host.room.arranged && (
        <small>The host can start another match.</small>
      )}
    </Sheet>
  );
}
