/** The ways in: alone, with a new team, by a team's link, or in a place from the director's list. */

import { useSignal } from "@preact/signals";
import { asPlayer, chosenName, me, phase } from "../login";
import type { Command } from "../messages.gen";
import { Action } from "../ui/action";
import { GameSwitch } from "../ui/game-switch";
import { NameForm } from "../ui/name-form";
import type { TournamentAddress } from "./address";
import type { Tournament } from "./documents";
import { useRequest } from "./requests";
import { teamOf } from "./results";

type Way = "invited" | "listed" | "alone" | "team";

interface SignUpProps {
  tournament: Tournament;
  address: TournamentAddress;
}

function freePlaces({ teams }: Tournament) {
  return teams
    .filter(({ status }) => status !== "removed")
    .flatMap((team) => team.members.map((place) => ({ ...place, team: team.name })))
    .filter(({ taken }) => !taken)
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** The likeliest comes first. */
export function waysIn(tournament: Tournament, { key, team }: TournamentAddress): Way[] {
  const { state, takes_entries, watch_key, settings } = tournament;
  if (state === "finished" || state === "cancelled") return [];
  const signs = !watch_key || key !== watch_key;
  const open: Record<Way, boolean> = {
    invited: !!team,
    listed: signs && freePlaces(tournament).length > 0,
    alone: signs && takes_entries && (state === "signup" || settings.team_size === 1),
    team: signs && takes_entries && settings.team_size > 1,
  };
  return (Object.keys(open) as Way[]).filter((way) => open[way]);
}

export function SignUp({ tournament, address }: SignUpProps) {
  const { id, settings } = tournament;
  const { busy, problem, ask } = useRequest();
  const chosen = useSignal("");
  const teamName = useSignal("");
  const picked = useSignal(0);
  const ways = waysIn(tournament, address);
  const way = ways.find((one) => one === chosen.value) ?? ways[0] ?? "alone";
  const places = freePlaces(tournament);
  const place =
    places.find((one) => one.id === picked.value) ??
    places.find(({ name }) => !picked.value && name.toLowerCase() === me.value?.name.toLowerCase());
  const inviter = teamOf(tournament, address.team?.id);
  const solo = settings.team_size === 1;

  function command(): Command | string {
    const { key, team } = address;
    const team_name = way === "team" ? teamName.value.trim() : "";
    if (way === "invited" && team) return { type: "JoinEntry", tournament: id, team_key: team.key };
    if (way === "team" && !team_name) return "Give your team a name.";
    if (way !== "listed") return { type: "SignUp", tournament: id, key, team_name };
    return place ? { type: "TakePlace", tournament: id, key, place: place.id } : "Pick your name.";
  }

  function submit(event?: Event) {
    event?.preventDefault();
    const made = command();
    if (typeof made === "string") problem.value = made;
    else asPlayer(() => ask(made));
  }

  function pick(id: number) {
    picked.value = id;
    problem.value = "";
    chosenName.value = places.find((one) => one.id === id)?.name ?? chosenName.value;
  }

  const labels: Record<Way, string> = {
    invited: "Join the team",
    listed: "I am on the list",
    alone: solo ? "New entry" : "Come alone",
    team: "Make a team",
  };
  const action = way === "invited" ? "Join" : "Sign up";
  return (
    <section class="panel event-panel own-panel" aria-label="Sign up">
      <h2>{way === "invited" ? "You are invited" : "Play in this tournament"}</h2>
      {ways.length > 1 && (
        <GameSwitch
          games={ways.map((name) => ({ name, title: labels[name] }))}
          chosen={way}
          onChoose={(name) => {
            chosen.value = name;
            problem.value = "";
          }}
        />
      )}
      <form onSubmit={submit}>
        {way === "invited" && (
          <p>
            Join {inviter ? <strong dir="auto">{inviter.name}</strong> : "your friends’ team"}. If
            it is full, you are its substitute.
          </p>
        )}
        {way === "alone" && !solo && <p>You are put in a team at the start.</p>}
        {way === "team" && (
          <label class="text-field">
            Team name
            <input
              value={teamName.value}
              onInput={(event) => (teamName.value = event.currentTarget.value)}
              maxLength={100}
              autocomplete="off"
            />
            <small>You get a link for your team-mates.</small>
          </label>
        )}
        {way === "listed" && (
          <label class="text-field">
            Your place on the list
            <select value={place?.id ?? 0} onChange={(e) => pick(Number(e.currentTarget.value))}>
              <option value={0}>Pick your name…</option>
              {places.map(({ id, name, team }) => (
                <option key={id} value={id}>
                  {name === team ? name : `${name} (${team})`}
                </option>
              ))}
            </select>
          </label>
        )}
        {settings.admit && (way === "alone" || way === "team") && (
          <p class="form-help">The director admits each entry.</p>
        )}
        {phase.value === "known" && (
          <Action type="submit" class="primary" aria-busy={busy.value}>
            {action}
          </Action>
        )}
      </form>
      {phase.value !== "known" && <NameForm action={action} onSubmit={submit} />}
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
    </section>
  );
}
