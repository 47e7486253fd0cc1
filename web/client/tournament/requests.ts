/** Gives a tournament's commands, and waits for their answers. */

import { effect, useSignal } from "@preact/signals";
import { listen, online, send } from "../connection";
import { type Command, commands, type Refused } from "../messages.gen";

interface Pending {
  command: number;
  resolve: (tournament: number) => void;
  reject: (problem: Error) => void;
}

const LOST = "The connection was lost. Once it is back, see whether this was done.";

const pending: Pending[] = [];

/** Whether the refusal is of a tournament's command, and so is shown where that was given. */
export function concernsTournament({ command }: Refused): boolean {
  return command >> 8 === commands.SignUp.id >> 8;
}

/** Gives the tournament's id once the change is stored, or fails with the refusal's words. */
export function request(command: Command): Promise<number> {
  return new Promise((resolve, reject) => {
    if (!online.value) return reject(new Error("You are not connected. Try again soon."));
    pending.push({ command: commands[command.type].id, resolve, reject });
    send(command);
  });
}

/** A form's requests, one at a time. `ask` tells whether it was done, and `problem` why not. */
export function useRequest() {
  const busy = useSignal(false);
  const problem = useSignal("");
  async function ask(command: Command): Promise<boolean> {
    if (busy.value) return false;
    busy.value = true;
    problem.value = "";
    await request(command).catch(({ message }: Error) => (problem.value = message));
    busy.value = false;
    return !problem.value;
  }
  return { busy, problem, ask };
}

function take(command: number): Pending | undefined {
  const index = pending.findIndex((one) => one.command === command);
  return index < 0 ? undefined : pending.splice(index, 1)[0];
}

listen((event) => {
  if (event.type === "TournamentSaved") take(event.command)?.resolve(event.tournament);
  if (event.type === "Refused") take(event.command)?.reject(new Error(event.detail));
});

effect(() => {
  if (!online.value) for (const { reject } of pending.splice(0)) reject(new Error(LOST));
});
