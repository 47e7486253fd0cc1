/** The report that the player is writing. */

import { signal } from "@preact/signals";
import { listen, online, send } from "./connection";
import { commands, type Offence, type Refused } from "./messages.gen";
import { notify } from "./notices";

const REPORTS = ["ReportPlayer", "ReportLine", "ReportRoom"] as const;

/** `name` is the player's, the author's or the owner's. */
export type Subject = { name: string } & (
  | { type: "ReportPlayer" }
  | { type: "ReportLine"; line: number; private: boolean; text: string }
  | { type: "ReportRoom"; room: number; key: string; title: string }
);

export const subject = signal<Subject | null>(null);
export const progress = signal<"writing" | "sent" | "stored">("writing");
export const problem = signal("");

export function startReport(about: Subject): void {
  subject.value = about;
  progress.value = "writing";
  problem.value = "";
}

export function sendReport(offence: Offence, note: string): void {
  if (!subject.value || !online.value || progress.value !== "writing") return;
  send({ ...subject.value, offence, note });
  progress.value = "sent";
  problem.value = "";
}

/** Such a refusal is shown beside what was typed, and needs no notice. */
export function concernsChatOrReport({ command }: Refused): boolean {
  return command === commands.Post.id || REPORTS.some((type) => commands[type].id === command);
}

function failed(why: string): void {
  progress.value = "writing";
  problem.value = why;
  if (!subject.value) notify(why);
}

listen((event) => {
  if (progress.value !== "sent") return;
  if (event.type === "Reported") progress.value = "stored";
  if (event.type === "Welcome") failed("The connection was lost. Send your report again.");
  if (event.type === "Refused" && REPORTS.some((type) => commands[type].id === event.command)) {
    failed(event.detail);
  }
});
