/** The player's name, password, recovery code and blocks. */

import { signal } from "@preact/signals";
import { listen, send } from "./connection";
import { currentGuest, dropGuest, noteGuest } from "./guests";
import { me } from "./login";
import { type Command, commands, type Refused } from "./messages.gen";

const CHANGES = ["Rename", "SetPassword", "AskRecoveryCode", "LogOut", "DeleteAccount"] as const;

type Change = Extract<Command, { type: (typeof CHANGES)[number] }>;

export const hasPassword = signal(false);
export const blocked = signal<string[]>([]);
/** How the latest change has gone, and the recovery code that it has brought. */
export const change = signal<{
  state: "sent" | "done" | "refused";
  problem?: string;
  code?: string;
} | null>(null);

export function changeAccount(command: Change): void {
  if (change.value?.state === "sent") return;
  change.value = { state: "sent" };
  send(command);
}

export function setBlocked(name: string, blocked: boolean): void {
  send({ type: "Block", name, blocked });
}

/** Such a refusal is shown in the account's form, and needs no notice. */
export function concernsAccount({ command }: Refused): boolean {
  return CHANGES.some((type) => commands[type].id === command);
}

listen((event) => {
  if (event.type === "Welcome") change.value = null;
  if (event.type === "Account") {
    hasPassword.value = event.has_password;
    blocked.value = event.blocked;
    if (event.has_password) dropGuest();
    else if (me.value) noteGuest(me.value.name);
  }
  if (event.type === "RecoveryCode") change.value = { state: "done", code: event.code };
  if (event.type === "Renamed" && currentGuest()) noteGuest(event.name);
  if (event.type === "Refused" && concernsAccount(event)) {
    change.value = { state: "refused", problem: event.detail };
  }
});
