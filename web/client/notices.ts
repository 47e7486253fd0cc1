/** Things that are shown for a few seconds. */

import { signal } from "@preact/signals";
import { listen } from "./connection";
import type { Achieved } from "./messages.gen";
import { play } from "./sound";

const MOST_SHOWN = 3;
const ANNOUNCEMENT_SECONDS = 30;
/** The notices that come from a moderator. A warning stays longer yet: see sanctions.ts. */
const WEIGHTY = [
  "announcement",
  "muted",
  "kicked",
  "renamed",
  "line_removed",
  "unlisted",
  "demolished",
  "voided",
];
const FANFARE = [523, 659, 784, 1047].map((hertz, i) => ({
  hertz,
  delay: i * 0.09,
  seconds: 0.45,
  wave: "triangle" as const,
}));

/** A list whose items expire. An item takes the place of an earlier one with its key. */
export class Passing<T> {
  readonly shown = signal<{ key: string; item: T }[]>([]);

  show(key: string, item: T, seconds: number): void {
    const entry = { key, item };
    const others = this.shown.value.filter((other) => other.key !== key);
    this.shown.value = [...others, entry].slice(-MOST_SHOWN);
    setTimeout(() => {
      this.shown.value = this.shown.value.filter((other) => other !== entry);
    }, seconds * 1000);
  }

  hide(key: string): void {
    this.shown.value = this.shown.value.filter((other) => other.key !== key);
  }
}

export const notices = new Passing<string>();
export const announcements = new Passing<string>();
export const achievements = new Passing<Achieved>();

export function notify(text: string): void {
  const secondsToRead = 3 + text.length / 20;
  notices.show(text, text, secondsToRead);
}

export function announce(text: string): void {
  announcements.show(text, text, ANNOUNCEMENT_SECONDS);
}

listen((event) => {
  if (event.type === "Notice") {
    const { reason, detail } = event;
    if (WEIGHTY.includes(reason)) announce(detail);
    else if (reason !== "warning" && reason !== "tournament") notify(detail);
  }
  if (event.type !== "Achieved") return;
  const { game, name, promoted } = event;
  achievements.show(`${game} ${name} ${promoted}`, event, promoted ? 6 : 3);
  if (promoted) play(FANFARE);
});
