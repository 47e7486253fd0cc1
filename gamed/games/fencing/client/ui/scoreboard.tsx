/** Each team's score, and the clock. */

import type { Board } from "../messages.gen";
import type { Match } from "../model/match";
import { nameOf } from "../model/teams";
import { Emblem, minutes } from "./parts";

const HURRY_SECONDS = 30;

interface ScoreProps {
  match: Match;
  board: Board;
}

export function Scoreboard({ match, board, onResult }: ScoreProps & { onResult: () => void }) {
  const scores = board.teams.map((_, team) => (
    <Score key={team} match={match} board={board} team={team} />
  ));
  const half = Math.ceil(scores.length / 2);
  return (
    <section class="fencing-scores" aria-label="Scores" data-crowded={scores.length > 2}>
      {scores.slice(0, half)}
      {board.phase === "over" ? (
        <button type="button" class="primary" onClick={onResult}>
          Result
        </button>
      ) : (
        <Clock match={match} board={board} />
      )}
      {scores.slice(half)}
    </section>
  );
}

function Score({ match, board: { rules, grid }, team }: ScoreProps & { team: number }) {
  const score = match.teams.value[team]?.[rules.win] ?? 0;
  const white = grid ? grid.width * grid.height - grid.blocks.length - grid.voids.length : 0;
  const goal = rules.win === "entries" ? rules.goal : 0;
  const enough = goal || (rules.win === "entries" ? (grid?.entries ?? 0) : white) / 2;
  return (
    <p class="fencing-score" data-team={team} style={{ "--share": Math.min(1, score / enough) }}>
      <Emblem team={team} />
      <span class="fencing-score-name">{nameOf(team)} </span>
      {team === match.team.value && <span class="name-mark you">you</span>}
      <strong key={score}>{score}</strong>
      <small>
        {goal > 0 && `/${goal}`} <span>{rules.win}</span>
      </small>
    </p>
  );
}

function Clock({ match, board }: ScoreProps) {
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
