/** Each team's score or, with no rivals, the progress; and the clock. */

import type { Board, Grid } from "../messages.gen";
import type { Match } from "../model/match";
import { Holdup } from "./holdup";
import { Emblem, minutes } from "./parts";

const HURRY_SECONDS = 30;

interface ScoreProps {
  match: Match;
  board: Board;
}

export function Scoreboard({ match, board, onResult }: ScoreProps & { onResult: () => void }) {
  const scores = match.awaited.value.length
    ? [<Holdup key="holdup" match={match} />]
    : match.unopposed.value
      ? [<Progress key="progress" match={match} board={board} />]
      : board.teams.map((_, team) => <Score key={team} match={match} board={board} team={team} />);
  const half = Math.ceil(scores.length / 2);
  return (
    <section class="fencing-scores" aria-label="Scores" data-crowded={scores.length > 2}>
      {scores.slice(0, half)}
      {board.phase === "over" ? (
        !match.holdingUp.value && (
          <button type="button" class="primary" onClick={onResult}>
            Result
          </button>
        )
      ) : (
        <Clock match={match} board={board} />
      )}
      {scores.slice(half)}
    </section>
  );
}

function whiteIn(grid: Grid | null): number {
  return grid ? grid.width * grid.height - grid.blocks.length - grid.voids.length : 0;
}

function Progress({ match, board: { grid } }: ScoreProps) {
  const [filled, white] = [match.teams.value[0]?.squares ?? 0, whiteIn(grid)];
  const solvers = match.membersOf(0);
  return (
    <p class="fencing-score" data-team={0} style={{ "--share": filled / white }}>
      <span class="fencing-shares">
        {solvers.map(({ id, name, squares }) => (
          <span key={id}>
            <bdi>{name}</bdi> {solvers.length > 1 && <b>{squares}</b>}
          </span>
        ))}
      </span>
      <strong key={filled}>{filled}</strong>
      <small>
        /{white} <span>squares</span>
      </small>
    </p>
  );
}

function Score({ match, board: { rules, grid }, team }: ScoreProps & { team: number }) {
  const score = match.teams.value[team]?.[rules.win] ?? 0;
  const goal = rules.win === "entries" ? rules.goal : 0;
  const enough = goal || (rules.win === "entries" ? (grid?.entries ?? 0) : whiteIn(grid)) / 2;
  return (
    <p class="fencing-score" data-team={team} style={{ "--share": Math.min(1, score / enough) }}>
      <Emblem team={team} />
      <bdi class="fencing-score-name">{match.titleOf(team)} </bdi>
      {team === match.team.value && <span class="name-mark you">you</span>}
      <strong key={score}>{score}</strong>
      <small>
        {/* The last letter can finish two entries, and so pass the goal. */}
        {goal > 0 && score <= goal && `/${goal}`} <span>{rules.win}</span>
      </small>
    </p>
  );
}

function Clock({ match, board }: ScoreProps) {
  if (match.unopposed.value) {
    return (
      <p class="fencing-clock" role="timer" aria-label="Time taken">
        {minutes(match.secondsTaken.value)}
      </p>
    );
  }
  const seconds = board.phase === "playing" ? match.secondsLeft.value : board.rules.seconds;
  return (
    <p
      class="fencing-clock"
      role="timer"
      aria-label="Time left"
      data-hurry={seconds <= HURRY_SECONDS}
    >
      {minutes(seconds)}
    </p>
  );
}
