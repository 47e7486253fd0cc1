/** The console's side of the privileged commands. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { type Game, get } from "../api";
import type { StaffMember } from "../messages.gen";
import { command, type Officer, type Refusal } from "../privileged";
import { staff } from "../staff";

const RANKS = ["player", "moderator", "admin"];
const RETRY_MS = 3000;

export let officer: Officer;

const games = signal<Game[]>([]);
/** It rises whenever what is on show may be out of date. */
const revision = signal(0);

export function begin(who: Officer): void {
  officer = who;
  get<Game[]>("games").then((all) => (games.value = all), console.error);
  revision.subscribe(() => {
    ask<StaffMember[]>("staff").then((members) => (staff.value = members), console.error);
  });
}

export function titleOf(game: string): string {
  return games.value.find(({ name }) => name === game)?.title ?? game;
}

export function isAdmin(): boolean {
  return officer.role === "admin";
}

/** The server checks this too. Here it only keeps useless buttons away. */
export function outranks(role: string): boolean {
  return RANKS.indexOf(officer.role) > RANKS.indexOf(role);
}

export function refresh(): void {
  revision.value++;
}

export async function ask<T>(name: string, values: object = {}): Promise<T> {
  try {
    return await command<T>(officer.key, name, values);
  } catch (error) {
    if ((error as Refusal).reason === "bad_key") location.reload(); // To the login form.
    throw error;
  }
}

export interface Asked<T> {
  answer?: T;
  problem?: string;
}

/**
 * A command's answer. It is asked for again after each action, every `pollMs` if that is given,
 * and until the server can be reached.
 */
export function useAsked<T>(name: string, values: object = {}, pollMs = 0): Asked<T> {
  const [asked, setAsked] = useState<Asked<T>>({});
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    function settle(outcome: Asked<T>, waitMs: number) {
      if (!wanted) return;
      setAsked(outcome);
      if (waitMs) later(waitMs);
    }
    function later(waitMs: number) {
      timer = setTimeout(() => (document.hidden ? later(waitMs) : fetch()), waitMs);
    }
    function fetch() {
      ask<T>(name, values).then(
        (answer) => settle({ answer }, pollMs),
        ({ reason, message }: Refusal) =>
          settle({ problem: message }, reason === "unreachable" ? RETRY_MS : pollMs),
      );
    }
    fetch();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, JSON.stringify(values), revision.value]);
  return asked;
}
