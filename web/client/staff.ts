/** Who has a role. */

import { signal } from "@preact/signals";
import { listen } from "./connection";
import { me } from "./login";
import type { StaffMember } from "./messages.gen";

export const staff = signal<StaffMember[]>([]);
/** How many wait for this player, if they have a role. */
export const openReports = signal(0);

/** `moderator`, `admin`, or undefined for anyone else. */
export function roleOf(name: string | undefined): string | undefined {
  return staff.value.find((member) => member.name === name)?.role;
}

/** Whether the player's role lets them act on that one. */
export function outranks(name: string): boolean {
  const rank = (who?: string) => ["moderator", "admin"].indexOf(roleOf(who) ?? "");
  return rank(me.value?.name) > rank(name);
}

listen((event) => {
  if (event.type === "Welcome") staff.value = [];
  if (event.type === "OpenReports") openReports.value = event.count;
  if (event.type === "Staff") staff.value = event.members;
});
