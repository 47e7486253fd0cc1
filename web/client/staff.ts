/** Who has a role. */

import { signal } from "@preact/signals";
import { listen } from "./connection";
import type { StaffMember } from "./messages.gen";

export const staff = signal<StaffMember[]>([]);

/** `moderator`, `admin`, or undefined for anyone else. */
export function roleOf(name: string | undefined): string | undefined {
  return staff.value.find((member) => member.name === name)?.role;
}

listen((event) => {
  if (event.type === "Welcome") staff.value = [];
  if (event.type === "Staff") staff.value = event.members;
});
