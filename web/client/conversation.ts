/** The private lines with one player, which the server keeps, or with the team. */

import { signal } from "@preact/signals";
import { online, send } from "./connection";
import type { ThreadHead, ThreadLine, ThreadPage, Told } from "./messages.gen";
import { Passing } from "./notices";
import { chime } from "./sound";

const LINES_KEPT = 1000;
const PREVIEW_SECONDS = 8;
const REST_MS = 200;

/** In place of a player's id. */
export const TEAM = 0;

/** `sender` is given only in the team's conversation. */
export type Line = ThreadLine & { sender?: string };

/** The latest unread line of each conversation, under its player's id. */
export const previews = new Passing<Told>();

/** Lines that were sent, and have been neither repeated by the server nor refused. */
const unanswered: { conversation: Conversation; text: string }[] = [];

/** Returns the oldest of them to their boxes. */
export function giveBack(count = unanswered.length): void {
  for (const { conversation, text } of unanswered.splice(0, count).reverse()) {
    conversation.draft.value = `${text} ${conversation.draft.value}`.trim();
  }
}

export class Conversation {
  /** Empty for the team, and for a player who has been deleted. */
  readonly name = signal("");
  readonly lines = signal<Line[]>([]);
  /** Whether the server has earlier lines. */
  readonly more = signal(false);
  /** The id of its newest line. */
  readonly latest = signal(0);
  readonly unread = signal(0);
  readonly draft = signal("");
  private readers = 0;
  private resting = false;

  constructor(readonly player: number) {}

  get deleted(): boolean {
    return this.player !== TEAM && !this.name.value;
  }

  sendDraft(): void {
    const { player } = this;
    const text = this.draft.value.trim();
    if (!text || !online.value) return;
    send(player === TEAM ? { type: "Tell", name: "", text } : { type: "TellPlayer", player, text });
    unanswered.push({ conversation: this, text });
    this.draft.value = "";
  }

  /** Counts every line as read, until the result is called. */
  read(): () => void {
    this.readers += 1;
    this.refresh();
    this.markRead();
    return () => (this.readers -= 1);
  }

  /** Asks for its newest lines, if it is on show. */
  refresh(): void {
    if (this.readers) this.fetchBefore(0);
  }

  fetchEarlier(): void {
    this.fetchBefore(this.lines.value[0]?.line ?? 0);
  }

  takeHead({ name, latest, unread }: ThreadHead): void {
    this.name.value = name;
    this.latest.value = latest;
    this.unread.value = unread;
    if (this.readers) this.markRead();
  }

  takePage({ before, lines, more }: ThreadPage): void {
    if (before && before !== this.lines.value[0]?.line) return; // It was asked for twice.
    this.lines.value = before ? [...lines, ...this.lines.value] : lines;
    this.more.value = more;
  }

  hear(told: Told, yours: boolean): void {
    const { line, at, text, sender } = told;
    const team = this.player === TEAM;
    if (yours) unanswered.shift();
    // A line that waited for this login may have come in a page, or been counted, already.
    if (team || line > (this.lines.value.at(-1)?.line ?? 0)) {
      const heard = { line, at, yours, text, ...(team && { sender }) };
      this.lines.value = [...this.lines.value, heard].slice(-LINES_KEPT);
    }
    if (!team && line <= this.latest.value) return;
    this.latest.value = line;
    if (yours) return;
    if (this.readers) this.markRead();
    else this.announce(told);
  }

  drop(line: number): void {
    this.lines.value = this.lines.value.filter((other) => other.line !== line);
    if (line === this.latest.value) previews.hide(String(this.player));
  }

  rename(name: string): void {
    this.name.value = name;
    previews.hide(String(this.player));
    if (name) return;
    this.lines.value = [];
    this.more.value = false;
    this.unread.value = 0;
  }

  private announce(told: Told): void {
    const key = String(this.player);
    this.unread.value += 1;
    if (!previews.shown.value.some((shown) => shown.key === key)) chime();
    previews.show(key, told, PREVIEW_SECONDS);
  }

  private markRead(): void {
    this.unread.value = 0;
    previews.hide(String(this.player));
    if (this.player !== TEAM && !this.resting) this.reportRead(this.latest.value);
  }

  /** It rests after each, since answering every line of a backlog would pass the message rate. */
  private reportRead(line: number): void {
    if (!line || !online.value) return;
    send({ type: "ReadThread", player: this.player, line });
    this.resting = true;
    setTimeout(() => {
      this.resting = false;
      if (!this.unread.value && this.latest.value > line) this.reportRead(this.latest.value);
    }, REST_MS);
  }

  private fetchBefore(before: number): void {
    const { player } = this;
    if (player !== TEAM && online.value) send({ type: "BrowseThread", player, before });
  }
}
