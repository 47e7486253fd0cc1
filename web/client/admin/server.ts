/** The console's side of the privileged commands. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { type Game, get } from "../api";
import type { StaffMember } from "../messages.gen";
import { command, type Officer, type Refusal } from "../privileged";
import { staff } from "../staff";

const RANKS = ["player", "moderator", "admin"];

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

/** A command's answer, asked for again after each action, and every `pollMs` if that is given. */
export function useAsked<T>(name: string, values: object = {}, pollMs = 0): Asked<T> {
  const [asked, setAsked] = useState<Asked<T>>({});
  useEffect(() => {
    let wanted = true;
    const fetch = () =>
      ask<T>(name, values).then(
        (answer) => wanted && setAsked({ answer }),
        ({ message }: Refusal) => wanted && setAsked({ problem: message }),
      );
    fetch();
    const timer = pollMs && setInterval(() => document.hidden || fetch(), pollMs);
    return () => {
      wanted = false;
      clearInterval(timer);
    };
  }, [name, JSON.stringify(values), revision.value]);
  return asked;
}
