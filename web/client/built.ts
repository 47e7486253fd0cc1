/** The rooms that players have built, and what an owner does to theirs. */

import { signal } from "@preact/signals";
import { listen, send } from "./connection";
import { type BuiltRooms, type Command, commands, type Refused } from "./messages.gen";

const CHANGES = ["Arrange", "Befriend"] as const;

type Change = Extract<Command, { type: (typeof CHANGES)[number] }>;

export const builtRooms = signal<BuiltRooms | null>(null);
/** How the latest change to a deed has gone. */
export const deedChange = signal<{ type: Change["type"]; done: boolean; problem: string } | null>(
  null,
);

export function browseBuilt(page = builtRooms.peek()?.page ?? 0): void {
  send({ type: "BrowseBuilt", page });
}

export function changeDeed(command: Change): void {
  deedChange.value = { type: command.type, done: false, problem: "" };
  send(command);
}

/** Such a refusal is shown in the room's settings while they are open, and needs no notice. */
export function concernsDeed({ command }: Refused): boolean {
  return deedChange.value !== null && command === commands[deedChange.value.type].id;
}

listen((event) => {
  const change = deedChange.value;
  if (event.type === "BuiltRooms") builtRooms.value = event;
  if (event.type === "Welcome") builtRooms.value = deedChange.value = null;
  if (event.type === "Deed" && change && !change.problem) {
    deedChange.value = { ...change, done: true };
  }
  if (event.type === "Refused" && change && concernsDeed(event)) {
    deedChange.value = { ...change, done: false, problem: event.detail };
  }
});
