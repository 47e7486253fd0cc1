/** The player's place in the lobby: their team, their wait and their requests. */

import { computed, effect, signal } from "@preact/signals";
import { listen, send } from "./connection";
import { titleOf } from "./directory";
import { me } from "./login";
import type { Kind, Option, Request, Situation } from "./messages.gen";
import { question } from "./question";
import { ROOT } from "./root";
import { chime } from "./sound";

const latest = signal<(Situation & { at: number }) | null>(null);

export const team = computed(() => latest.value?.team ?? null);
export const teammates = computed(() => team.value?.members.map(({ name }) => name) ?? []);
export const isCaptain = computed(() => !!team.value && teammates.value[0] === me.value?.name);
export const teamLink = computed(() => {
  const key = latest.value?.key;
  return key ? `${location.origin}${ROOT}team/${key}` : "";
});
export const waiting = computed(() => latest.value?.waiting ?? null);
export const waitingMode = computed(() => latest.value?.mode ?? "");
export const requests = computed(() => latest.value?.requests ?? []);
/** The `performance.now()` from which the seconds of the wait and of the requests count. */
export const situationTime = computed(() => latest.value?.at ?? 0);

/** A name for use in plain text, where it cannot turn the words around it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

function mates(): string {
  const others = teammates.value.filter((name) => name !== me.value?.name);
  return new Intl.ListFormat("en").format(others.map(isolated));
}

/** Asks first, if joining another team would leave team-mates behind. */
export function beforeJoining(other: string, yes: string, action: () => void): void {
  const text = `If you join ${other}, you leave your team with ${mates()}.`;
  if (mates()) question.value = { title: "Leave your team?", text, yes, action };
  else action();
}

export function queueFor(game: string, mode = ""): void {
  const action = () => send(mode ? { type: "QueueFor", game, mode } : { type: "Queue", game });
  const own = team.value?.game;
  if (own && own !== game && mates()) {
    const text = `Your team plays ${titleOf(own)}, so you would play ${titleOf(game)} without ${mates()}.`;
    question.value = { title: "Play without your team?", text, yes: "Play alone", action };
  } else action();
}

export function ask(kind: Kind, name: string, options: Option[] = []): void {
  const action = () => send({ type: "Ask", kind, name, options });
  if (kind === "join") beforeJoining(`${isolated(name)}’s team`, "Ask to join", action);
  else action();
}

export function answer({ id, kind, askers: [captain = ""] }: Request, accept: boolean): void {
  const action = () => send({ type: "Answer", request: id, accept });
  const moves = accept && kind === "invite";
  if (moves) beforeJoining(`${isolated(captain)}’s team`, "Leave and join", action);
  else action();
}

export function hasAsked(kind: Kind, name: string): boolean {
  return requests.value.some(
    (one) => one.outgoing && one.kind === kind && one.asked.includes(name),
  );
}

export function inviteToTeam(name: string, game: string): void {
  if (!team.value) send({ type: "Seek", game });
  ask("invite", name);
}

export function mayChallenge({ game, formed }: { game: string; formed: boolean }): boolean {
  return formed && isCaptain.value && team.value?.game === game && team.value.formed;
}

function update(situation: Situation): void {
  const known = requests.value.map(({ id }) => id);
  if (situation.requests.some(({ id, outgoing }) => !outgoing && !known.includes(id))) chime();
  latest.value = { ...situation, at: performance.now() };
}

listen((event) => {
  if (event.type === "Situation") update(event);
});

effect(() => {
  if (!me.value) latest.value = null;
});
