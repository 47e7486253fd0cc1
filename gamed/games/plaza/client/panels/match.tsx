/** Before a match, the way onto a team and to the start; after it, the result. */

import type { Director } from "../director";
import type { Outcome } from "../fanfare";
import type { Errands } from "../input/errands";
import { playsCup } from "../model/item";
import { capital } from "../model/teams";
import type { Status } from "../status";
import { Emblem } from "./emblem";
import { clearOfThumb } from "./thumb";

interface Props {
  director: Director;
  errands: Errands;
  status: Status;
}

export function Muster({ director, errands, status }: Props) {
  const { play, gates, team, boards, kinds } = status;
  const timer = boards.find(({ name }) => name === "time");
  if (play.phase !== "idle") {
    if (team && playsCup(kinds, team)) {
      return (
        <p class="plaza-role" data-tone={team}>
          Shoot at the <Emblem team={team} /> {team} goal
        </p>
      );
    }
    const leftOut = gates.length > 0 && !team;
    return leftOut ? <p class="plaza-role">A match is on. You can join the next one.</p> : null;
  }
  const startable = team && timer?.actions.includes("start");
  if (gates.length === 0 && !startable) return null;
  const joining = errands.joining.value;
  return (
    <section ref={clearOfThumb} class="panel plaza-muster" aria-label="Teams">
      <p role="status">
        {joining && joining !== team
          ? `Walking to the ${joining} gate…`
          : team
            ? `You are on the ${team} team.${startable ? "" : " Wait for the start."}`
            : "Pick a team to play."}
      </p>
      {gates.map((gate) => (
        <button
          key={gate.team}
          type="button"
          class="plaza-join"
          data-tone={gate.team}
          aria-label={`Join ${gate.team}`}
          aria-pressed={gate.team === team}
          onClick={() => gate.team !== team && errands.join(gate.team)}
        >
          <Emblem team={gate.team} />
          {team ? capital(gate.team) : `Join ${gate.team}`}
          <small title="Players">{gate.members}</small>
        </button>
      ))}
      {startable && timer && (
        <button
          ref={clearOfThumb}
          type="button"
          class="primary plaza-start"
          onClick={() => director.send({ type: "Use", item: timer.item, action: "start" })}
        >
          Start
        </button>
      )}
    </section>
  );
}

interface ResultProps {
  outcome: Outcome;
  aborted: boolean;
  seat: number;
  close(): void;
}

export function ResultCard({
  outcome: { winner, sides, placings },
  aborted,
  seat,
  close,
}: ResultProps) {
  const teams = sides
    .filter(({ team }) => placings.some((placing) => placing.team === team))
    .toSorted((a, b) => Number(b.team === winner) - Number(a.team === winner) || b.score - a.score);
  const ranked = placings.toSorted((one, other) => other.points - one.points);
  const won = placings.some((placing) => placing.seat === seat && placing.team === winner);
  const undecided = aborted ? "Match aborted" : teams.length > 1 ? "A draw" : "Time's up!";
  return (
    <section class="panel plaza-result" aria-label="Result" data-tone={winner || "time"}>
      <h2>{winner ? `${capital(winner)} wins!${won ? " Well played." : ""}` : undecided}</h2>
      <div>
        {teams.map(({ team, score }) => (
          <table key={team} data-tone={team}>
            <thead>
              <tr>
                <th scope="col">
                  <Emblem team={team} /> {capital(team)}
                </th>
                <th scope="col">{score}</th>
              </tr>
            </thead>
            <tbody>
              {ranked
                .filter((placing) => placing.team === team)
                .map((placing) => (
                  <tr key={placing.seat} class={placing.seat === seat ? "plaza-own" : undefined}>
                    <td>
                      <bdi>{placing.name}</bdi>
                    </td>
                    <td>{placing.points}</td>
                  </tr>
                ))}
            </tbody>
          </table>
        ))}
      </div>
      <button ref={clearOfThumb} type="button" onClick={close}>
        Close
      </button>
    </section>
  );
}
