/** The guests who have played in this browser. Each has only their key, so none is ever dropped. */

import { signal } from "@preact/signals";
import { currentKey, SERVER } from "./keys";
import { Stored } from "./stored";

export interface Guest {
  key: string;
  name: string;
  /** When to invite them to add a password. It is set once they have something to lose. */
  inviteAt?: number;
}

const stored = new Stored("localStorage", `guests${SERVER}`);

export const guests = signal(read());

export function currentGuest(): Guest | undefined {
  return guests.value.find(({ key }) => key === currentKey());
}

/** Adds this tab's player, or changes what is known of them. */
export function noteGuest(name: string, change: Partial<Guest> = {}): void {
  write([{ ...currentGuest(), key: currentKey(), name, ...change }]);
}

/** This tab's player has a password now, or is gone. */
export function dropGuest(): void {
  write([]);
}

function read(): Guest[] {
  try {
    return JSON.parse(stored.value).filter((guest: Guest) => guest.key && guest.name);
  } catch {
    return [];
  }
}

function write(own: Guest[]): void {
  guests.value = [...own, ...read().filter(({ key }) => key !== currentKey())];
  stored.value = JSON.stringify(guests.value);
}

addEventListener("storage", () => (guests.value = read()));
