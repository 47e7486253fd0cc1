/** A public channel of chat, which is followed while it is on show. */

import { computed, effect, signal } from "@preact/signals";
import { listen, online, send } from "./connection";
import { me } from "./login";
import { type ChatLine, type ChatLines, commands } from "./messages.gen";

const LINES_KEPT = 200;

const player = computed(() => me.value?.player);

export class Channel {
  /** Null until the server has answered. */
  readonly lines = signal<ChatLine[] | null>(null);
  readonly draft = signal("");
  /** Why the latest line was refused. */
  readonly problem = signal("");
  /** Lines that were sent, and have been neither repeated by the server nor refused. */
  private unanswered: string[] = [];
  private newest = 0;

  constructor(readonly name: string) {
    // The next person at this tab must not find it.
    effect(() => {
      player.value;
      this.draft.value = this.problem.value = "";
    });
    listen((event) => {
      if (event.type === "ChatLines" && event.channel === name) this.take(event);
      if (event.type === "Welcome") this.takeBack(this.unanswered.length);
      if (event.type === "Refused" && event.command === commands.Post.id && this.takeBack(1)) {
        this.problem.value = event.detail;
      }
    });
  }

  /** Follows it over every connection, until the result is called. */
  follow(): () => void {
    const ask = (follow: boolean) =>
      online.value && send({ type: "FollowChat", channel: this.name, follow });
    const stop = effect(() => void ask(true));
    return () => {
      stop();
      ask(false);
      this.lines.value = null;
    };
  }

  sendDraft(): void {
    const text = this.draft.value.trim();
    if (!text || !online.value) return;
    send({ type: "Post", channel: this.name, text });
    this.unanswered.push(text);
    this.draft.value = this.problem.value = "";
  }

  private take({ whole, lines, removed }: ChatLines): void {
    for (const { id, name } of lines) {
      if (id > this.newest && name === me.value?.name) this.unanswered.shift();
      this.newest = Math.max(this.newest, id);
    }
    const stale = new Set([...removed, ...lines.map(({ id }) => id)]);
    const kept = whole ? [] : (this.lines.value ?? []).filter(({ id }) => !stale.has(id));
    this.lines.value = [...kept, ...lines].sort((a, b) => a.id - b.id).slice(-LINES_KEPT);
  }

  private takeBack(count: number): boolean {
    const lines = this.unanswered.splice(0, count);
    this.draft.value = [...lines, this.draft.value].filter(Boolean).join(" ");
    return lines.length > 0;
  }
}

export const lobbyChat = new Channel("lobby");
