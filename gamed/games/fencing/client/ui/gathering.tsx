/** Before a match: the teams, the puzzle and the rules. */

import { type Signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Board } from "../messages.gen";
import type { Match } from "../model/match";
import { cornerOf, nameOf } from "../model/teams";
import { Emblem, minutes } from "./parts";
import { Name } from "./rosters";
import { RuleList } from "./rules";

interface GatheringProps {
  match: Match;
  board: Board;
}

export function Gathering({ match, board }: GatheringProps) {
  // A match that started during an upload would be on another puzzle.
  const sending = useSignal(false);
  return (
    <div class="fencing-gathering">
      {match.host.room.arranged ? (
        <header>
          <h2>The match is about to start</h2>
        </header>
      ) : (
        <Muster match={match} sending={sending.value} />
      )}
      {match.unopposed.value ? (
        <Solvers match={match} />
      ) : (
        <div class="fencing-team-cards">
          {board.teams.map((_, team) => (
            <TeamCard key={team} match={match} board={board} team={team} />
          ))}
        </div>
      )}
      <PuzzleCard match={match} board={board} sending={sending} />
      <section class="panel">
        <h3>How to play</h3>
        <RuleList board={board} />
      </section>
    </div>
  );
}

function Muster({ match, sending }: { match: Match; sending: boolean }) {
  const host = match.memberIn(match.hostSeat.value);
  const together = match.unopposed.value;
  const contest = match.team.value === undefined ? "The teams are gathering" : "Pick your corner";
  return (
    <header>
      <div>
        <h2>{together ? "Solve it together" : contest}</h2>
        <p>
          {match.hosting.value ? (
            together ? (
              "Send friends the link. They can join after you start, too."
            ) : (
              "Start when everyone is here. Bots fill any empty team."
            )
          ) : (
            <>
              Waiting for <bdi>{host?.name ?? "a host"}</bdi> to start.
            </>
          )}
        </p>
      </div>
      <button
        type="button"
        class={together ? "primary" : undefined}
        onClick={() => match.host.invite()}
      >
        Invite friends
      </button>
      {match.hosting.value && (
        <button
          type="button"
          class={together ? undefined : "primary"}
          disabled={sending}
          onClick={() => match.send({ type: "Start" })}
        >
          Start
        </button>
      )}
    </header>
  );
}

function Solvers({ match }: { match: Match }) {
  return (
    <section class="panel" aria-label="Solvers">
      <h3>Who is here</h3>
      <ul class="fencing-solvers">
        {match.membersOf(0).map((member) => (
          <li key={member.id}>
            <Name match={match} member={member} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function TeamCard({ match, board, team }: GatheringProps & { team: number }) {
  const members = match.membersOf(team);
  const full = members.filter(({ bot }) => !bot).length >= board.rules.team_players;
  const own = match.team.value;
  return (
    <section class="panel" data-team={team} data-own={team === own} aria-label={nameOf(team)}>
      <h3>
        <Emblem team={team} /> {nameOf(team)} <small>{cornerOf(team)}</small>
      </h3>
      <ul>
        {members.map((member) => (
          <li key={member.id}>
            <Name match={match} member={member} />
          </li>
        ))}
      </ul>
      {own !== undefined && own !== team && !match.host.room.arranged && (
        <button type="button" disabled={full} onClick={() => match.send({ type: "Choose", team })}>
          {full ? "Full" : `Join ${nameOf(team)}`}
        </button>
      )}
    </section>
  );
}

function PuzzleCard({ match, board, sending }: GatheringProps & { sending: Signal<boolean> }) {
  const { chosen, warning, rules } = board;
  const autocheck = `autocheck ${rules.autocheck ? "on" : "off"}`;
  const picker = useRef<HTMLInputElement>(null);
  const problem = useSignal("");

  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    sending.value = true;
    problem.value = "";
    problem.value = await match.host.upload(file);
    sending.value = false;
    // So that a mended file of the same name counts as a change.
    input.value = "";
  }

  return (
    <section class="panel fencing-puzzle" aria-label="Puzzle">
      <div>
        <h3 dir="auto">{sending.value ? "Reading the file…" : chosen || "A fresh puzzle"}</h3>
        <small>
          {match.unopposed.value
            ? `No time limit · ${autocheck}`
            : `${minutes(rules.seconds)} on the clock · ${autocheck} · ${rules.level} bots`}
        </small>
      </div>
      {match.hosting.value && (
        <div>
          <button type="button" disabled={sending.value} onClick={() => picker.current?.click()}>
            Upload a puzzle
          </button>
          <small>.puz, .ipuz, .jpz, .xd, .txt, .json or .xml</small>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={(event) => upload(event.currentTarget)}
          />
        </div>
      )}
      <p class="fencing-warning" role="alert">
        {problem.value || warning}
      </p>
    </section>
  );
}
