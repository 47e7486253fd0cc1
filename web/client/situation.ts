/** The player's place in the lobby: their team, their wait and their requests. */

import { computed, effect, signal } from "@preact/signals";
import { listen, send } from "./connection";
import { me } from "./login";
import type { Kind, Option, Situation } from "./messages.gen";
import { currentPath, ROOT } from "./root";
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
export const requests = computed(() => latest.value?.requests ?? []);
/** The `performance.now()` from which the seconds of the wait and of the requests count. */
export const situationTime = computed(() => latest.value?.at ?? 0);

/** The key of the team whose link opened this page, until it has been used. */
export const linkedTeam = signal(/^team\/([\w-]+)\/?$/.exec(currentPath())?.[1] ?? "");

export function ignoreTeamLink(): void {
  linkedTeam.value = "";
  history.replaceState(null, "", ROOT);
}

export function ask(kind: Kind, name: string, options: Option[] = []): void {
  send({ type: "Ask", kind, name, options });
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
  if (event.type === "Welcome" && linkedTeam.value) {
    send({ type: "Enlist", key: linkedTeam.value });
    linkedTeam.value = "";
  }
});

effect(() => {
  if (!me.value) latest.value = null;
});
