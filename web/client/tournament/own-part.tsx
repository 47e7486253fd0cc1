/** An entrant's part: where they stand, their next match, their team, and the way out. */

import { useSignal } from "@preact/signals";
import type { EntryStage } from "../messages.gen";
import { question } from "../question";
import { Action } from "../ui/action";
import { Clock } from "../ui/clock";
import { CopyField } from "../ui/copy-field";
import { Icon } from "../ui/icons";
import { useSettled } from "../ui/use-settled";
import { tournamentPath } from "./address";
import type { Team, Tournament } from "./documents";
import { describe, type Entry, pageOf, takeSeat } from "./entries";
import { useRequest } from "./requests";
import { lastResultOf, teamOf } from "./results";
import { Members } from "./teams";
import { when } from "./words";

const TITLES: Record<EntryStage, string> = {
  none: "",
  unadmitted: "Waiting to be admitted",
  entered: "You are signed up",
  check_in_due: "Time to check in",
  checked_in: "You are checked in",
  resting: "Your next match",
  paired: "Your next match",
  countdown: "Your next match",
  waiting: "Your next match",
  playing: "Your match has begun",
  out: "You are out",
  over: "Your result",
};

const STAY = "Have this site open at the start, and you are taken to your match.";

/** Where the stage's own sentence would only repeat the title. */
const ADVICE: Partial<Record<EntryStage, string>> = {
  entered: STAY,
  checked_in: STAY,
  playing: "You can take a bot’s seat in your team, or else watch.",
};

export function OwnPart({ tournament, entry }: { tournament: Tournament; entry: Entry }) {
  const { stage, rival, seconds, at, captain } = entry;
  const { id, state, format } = tournament;
  const { busy, problem, ask } = useRequest();
  const settled = useSettled(stage);
  const team = teamOf(tournament, entry.team);
  const opens = stage === "entered" && tournament.check_in_opens;
  const last = (stage === "resting" || stage === "out") && lastResultOf(tournament, entry.team);
  const open = stage !== "out" && stage !== "over";
  const players = team?.members.filter(({ taken }) => taken).length ?? 1;
  const single =
    team?.alone ||
    (players === 1 && team?.members[0]?.name === team?.name && tournament.settings.team_size === 1);
  const mayReturn =
    state === "running" &&
    (format === "swiss" || format === "arena") &&
    (team?.status === "absent" || team?.status === "withdrawn");

  function withdraw(whole_team: boolean) {
    const leaves = players > 1 && !whole_team;
    const cost =
      state === "signup"
        ? "You can sign up again until it starts."
        : "A match that is already paired is lost by forfeit.";
    question.value = {
      title: leaves ? "Leave your team?" : "Withdraw from the tournament?",
      text: leaves ? "Your team plays on without you." : cost,
      yes: leaves ? "Leave the team" : "Withdraw",
      action: () => ask({ type: "Withdraw", tournament: id, whole_team }),
    };
  }

  return (
    <section class="panel event-panel own-panel" aria-label="Your part" data-stage={stage}>
      <header>
        <h2>{TITLES[stage]}</h2>
        {(stage === "countdown" || stage === "waiting") && (
          <Clock since={at} seconds={seconds} step={-1} />
        )}
      </header>
      {rival && (
        <p class="own-versus">
          <bdi>{entry.team_name}</bdi> <small>against</small> <bdi>{rival}</bdi>
        </p>
      )}
      {last && <p>{last}</p>}
      <p role="status">
        {opens ? `Come back to check in, from ${when(opens)}.` : (ADVICE[stage] ?? describe(entry))}
      </p>
      {(stage === "check_in_due" || mayReturn) && (
        <Action
          class="primary"
          disabled={!settled}
          aria-busy={busy.value}
          onClick={() => ask({ type: "CheckIn", tournament: id })}
        >
          {mayReturn ? "Play again" : "Check in"}
        </Action>
      )}
      {stage === "playing" && entry.room > 0 && (
        <Action class="primary" disabled={!settled} onClick={() => takeSeat(entry)}>
          Go to your match
        </Action>
      )}
      {open && team && !single && <OwnTeam tournament={tournament} team={team} entry={entry} />}
      {open && (
        <footer>
          <Action class="text-link" onClick={() => withdraw(false)}>
            {players > 1 ? "Leave the team" : "Withdraw"}
          </Action>
          {captain && players > 1 && (
            <Action class="text-link" onClick={() => withdraw(true)}>
              Withdraw the team
            </Action>
          )}
        </footer>
      )}
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
    </section>
  );
}

interface OwnTeamProps {
  tournament: Tournament;
  team: Team;
  entry: Entry;
}

function OwnTeam({ tournament: { settings, state }, team, entry }: OwnTeamProps) {
  const missing = settings.team_size - team.members.length;
  const hasRoom = entry.team_key && missing + settings.substitutes > 0;
  const inviting = useSignal(entry.captain && missing > 0 && state === "signup");
  const link = tournamentPath({ ...pageOf(entry), team: { key: entry.team_key, id: team.id } });
  return (
    <div class="own-team">
      <h3 dir="auto">{team.name}</h3>
      <Members team={team} />
      {hasRoom && !inviting.value && (
        <button type="button" class="text-link" onClick={() => (inviting.value = true)}>
          <Icon name="link" />
          {missing > 0 ? "Invite a team-mate" : "Invite a substitute"}
        </button>
      )}
      {hasRoom && inviting.value && (
        <>
          <small>
            {missing > 0
              ? `Send this link to ${missing} more. Bots take any seat that stays empty.`
              : "Your team is full. Whoever follows this link is a substitute."}
          </small>
          <CopyField label="Your team’s link" text={location.origin + link} />
        </>
      )}
    </div>
  );
}
