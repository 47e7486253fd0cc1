/** The crowd in the player's queue, and the ready check that ends their wait. */

import { effect, signal } from "@preact/signals";
import { listen, online, outage, send } from "./connection";
import type { QueueCount, ReadyCheck } from "./messages.gen";
import { alarm } from "./sound";

export const queueCount = signal<QueueCount | null>(null);
/** Its seconds count from the `performance.now()` of `at`. */
export const readyCheck = signal<(ReadyCheck & { at: number }) | null>(null);

export function answerReadyCheck(ready: boolean): void {
  send({ type: "AnswerReadyCheck", ready });
  readyCheck.value &&= { ...readyCheck.value, answered: true };
}

listen((event) => {
  if (event.type === "QueueCount") queueCount.value = event;
  if (event.type === "Situation" && event.waiting?.game !== queueCount.value?.game) {
    queueCount.value = null;
  }
  if (event.type === "ReadyCheckOver") readyCheck.value = null;
  if (event.type === "ReadyCheck") {
    if (!readyCheck.value) alarm();
    const answered = event.answered || !!readyCheck.value?.answered;
    readyCheck.value = { ...event, answered, at: performance.now() };
  }
});

effect(() => {
  if (!online.value || outage.value.lobby) readyCheck.value = null;
});
