/** A mute, and the warnings that have yet to be acknowledged. */

import { signal } from "@preact/signals";
import { listen, send } from "./connection";
import type { Muted } from "./messages.gen";
import { announce } from "./notices";

const DAY_SECONDS = 86_400;

export const warnings = signal<string[]>([]);
/** What a chat box says in place of its prompt, or empty for someone who may speak. */
export const mutePrompt = signal("");

let announced = "";
let timer = 0;

export function acknowledge(): void {
  send({ type: "Acknowledge" });
  warnings.value = [];
}

function muted({ detail, seconds }: Muted): void {
  clearTimeout(timer);
  const end = new Date(Date.now() + seconds * 1000);
  const soon = seconds < DAY_SECONDS;
  const when = end.toLocaleString([], soon ? { timeStyle: "short" } : { dateStyle: "medium" });
  mutePrompt.value = detail && (seconds ? `Muted until ${when}` : "Muted by a moderator");
  // The server says when a longer one is over.
  if (seconds && soon) timer = setTimeout(() => (mutePrompt.value = ""), seconds * 1000);
  if (detail && detail !== announced) announce(detail);
  announced = detail;
}

listen((event) => {
  // Each login is told again what still holds.
  if (event.type === "Welcome" || event.type === "Goodbye") {
    warnings.value = [];
    mutePrompt.value = "";
  }
  if (event.type === "Muted") muted(event);
  if (event.type === "Notice" && event.reason === "warning") {
    warnings.value = [...new Set([...warnings.value, event.detail])];
  }
});
