/** The buttons that move a tournament on. They keep their places, and the one to press is lit. */

import type { TeamAct, TournamentAct } from "../../messages.gen";
import { notify } from "../../notices";
import { Action } from "../../ui/action";
import { useSettled } from "../../ui/use-settled";
import type { Live, Team, Tournament } from "../documents";
import { request } from "../requests";
import { fieldOf } from "../words";
import {
  type Advice,
  isBetweenRounds,
  leftOut,
  namesOf,
  startingField,
  unadmitted,
} from "./advice";
import { Confirm } from "./confirm";

interface StepsProps {
  tournament: Tournament;
  live: Live | null;
  step: Advice["step"];
}

export function direct({ id }: Tournament, act: TournamentAct): Promise<unknown> {
  return request({ type: "DirectTournament", tournament: id, act });
}

export function directTeams({ id }: Tournament, act: TeamAct, teams: Team[]): Promise<unknown> {
  return request({ type: "DirectTeams", tournament: id, act, teams: teams.map((team) => team.id) });
}

/** For a button that has no form in which to show a refusal. */
export function report({ message }: Error): void {
  notify(message);
}

export function Steps(props: StepsProps) {
  const { tournament, step } = props;
  const waiting = unadmitted(tournament);
  return (
    <div class="desk-buttons desk-steps">
      {tournament.state === "signup" ? <BeforeStart {...props} /> : <UnderWay {...props} />}
      {(tournament.settings.admit || waiting.length > 0) && tournament.takes_entries && (
        <Action
          class={step === "admit" ? "primary" : ""}
          disabled={!waiting.length}
          onClick={() => directTeams(tournament, "admit", waiting).catch(report)}
        >
          Admit all
        </Action>
      )}
    </div>
  );
}

function BeforeStart({ tournament, step }: StepsProps) {
  const { format, check_in, settings } = tournament;
  const [count, missing] = [startingField(tournament), leftOut(tournament)];
  const closes = format === "knockout" || format === "round-robin";
  return (
    <>
      <Confirm
        button={{
          children: "Start",
          class: step === "start" ? "primary" : "",
          disabled: count < 2,
        }}
        title={`Start with ${fieldOf(count, settings.team_size)}?`}
        yes="Start now"
        run={() => direct(tournament, "start")}
      >
        <p>
          Everyone is called to their first match.{" "}
          {closes ? "Nobody can enter after that." : "Latecomers can still enter."}
        </p>
        {missing.length > 0 && (
          <p>
            <strong>Not ready, and so left out: {namesOf(missing)}.</strong>
          </p>
        )}
      </Confirm>
      <Confirm
        button={{ children: "Open check-in", disabled: check_in }}
        title="Open the check-in?"
        yes="Open it"
        run={() => direct(tournament, "open_check_in")}
      >
        <p>
          Each team is asked to say that it is here, and only those that do will play. You can check
          a team in yourself. If everyone has only just signed up, you need no check-in.
        </p>
      </Confirm>
    </>
  );
}

function UnderWay({ tournament, live, step }: StepsProps) {
  const { format, paused } = tournament;
  const due = isBetweenRounds(tournament, live) && !paused;
  const settled = useSettled(String(paused));
  return (
    <>
      {format !== "arena" && (
        <Action
          class={step === "next_round" ? "primary" : ""}
          disabled={!due}
          onClick={() => direct(tournament, "next_round").catch(report)}
        >
          Next round
        </Action>
      )}
      <Action
        class={step === "resume" ? "primary" : ""}
        disabled={!settled}
        onClick={() => direct(tournament, paused ? "resume" : "pause").catch(report)}
      >
        {paused ? "Resume" : "Pause"}
      </Action>
    </>
  );
}
