/** The lobby's tournaments: the player's own, those that are open, and those that have just ended. */

import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { get } from "../api";
import { titleOf } from "../directory";
import type { Head } from "../tournament/documents";
import { type Entry, entries, entryIn, pageOf } from "../tournament/entries";
import { FORMATS, fieldOf, when } from "../tournament/words";
import { Cover } from "./cover";
import { RunTournament } from "./run-tournament";
import { TournamentLink } from "./tournament-link";

const POLL_MS = 20_000;
const FIRST_SHOWN = 4;
const RECENT_MS = 24 * 3600_000;
const STATES = ["running", "signup", "finished"];

/** They outlast the lobby, so that nothing moves when a player comes back to it. */
const heads = signal<Head[] | null>(null);

function refresh(): void {
  if (document.hidden && heads.value) return;
  // After a failure the list stays as it was.
  get<Head[]>("tournaments").then(
    (answer) => (heads.value = answer),
    () => {},
  );
}

function inOrder(a: Head, b: Head): number {
  return (
    STATES.indexOf(a.state) - STATES.indexOf(b.state) ||
    Number(!entryIn(a.id)) - Number(!entryIn(b.id)) ||
    (b.ended ?? "").localeCompare(a.ended ?? "") ||
    (a.starts ?? "").localeCompare(b.starts ?? "")
  );
}

export function TournamentList() {
  const all = useSignal(false);
  const stages = entries.value.map(({ stage }) => stage).join();
  useEffect(() => {
    refresh();
    const timer = setInterval(refresh, POLL_MS);
    return () => clearInterval(timer);
  }, [stages]);
  const listed = (heads.value ?? []).filter(({ state }) => state !== "cancelled").sort(inOrder);
  const current = listed.filter(
    ({ ended }) => !ended || Date.now() - Date.parse(ended) < RECENT_MS,
  );
  const shown = all.value ? listed : current.slice(0, FIRST_SHOWN);
  const byLink = entries.value.filter(({ key }) => key);
  return (
    <section class="panel side-panel tournament-list" aria-label="Tournaments">
      <h2>Tournaments</h2>
      {!shown.length && !byLink.length && <p>{heads.value ? "None is planned just now." : "…"}</p>}
      <ul>
        {byLink.map((entry) => (
          <OwnRow key={entry.tournament} entry={entry} />
        ))}
        {shown.map((head) => (
          <Row key={head.id} {...head} />
        ))}
      </ul>
      {shown.length < listed.length && (
        <button type="button" class="text-link" onClick={() => (all.value = true)}>
          {shown.length < current.length ? `Show all ${listed.length}` : "Show past ones"}
        </button>
      )}
      <RunTournament />
    </section>
  );
}

function progressOf({ state, starts, ended }: Head): string {
  if (ended) return `Finished ${when(ended)}`;
  if (state === "running") return "Under way";
  return starts ? `Starts ${when(starts)}` : "Sign-up is open";
}

function Row(head: Head) {
  const { id, name, game, format, state, teams, team_size } = head;
  return (
    <li>
      <TournamentLink to={{ id, key: "" }}>
        <Cover game={game} />
        <strong dir="auto">{name}</strong>
        <small>
          {titleOf(game)} · {FORMATS[format]} · {fieldOf(teams, team_size)}
        </small>
        <small data-state={state}>
          {progressOf(head)} <Part entry={entryIn(id)} />
        </small>
      </TournamentLink>
    </li>
  );
}

function OwnRow({ entry }: { entry: Entry }) {
  return (
    <li>
      <TournamentLink to={pageOf(entry)}>
        <Cover game={entry.game} />
        <strong dir="auto">{entry.name}</strong>
        <small>{titleOf(entry.game)}</small>
        <small>
          By link <Part entry={entry} />
        </small>
      </TournamentLink>
    </li>
  );
}

function Part({ entry }: { entry: Entry | undefined }) {
  return entry && <span class="name-mark you">{entry.director ? "yours" : "entered"}</span>;
}
