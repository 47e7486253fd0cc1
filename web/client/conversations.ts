/** Private lines, with one player or with the team. They last as long as the page. */

import { computed, effect, signal } from "@preact/signals";
import { listen, online, send } from "./connection";
import { me } from "./login";
import { commands, type Told } from "./messages.gen";
import { Passing } from "./notices";
import { teammates } from "./situation";
import { chime } from "./sound";

const LINES_KEPT = 200;
const CONVERSATIONS_KEPT = 30;
const PREVIEW_SECONDS = 8;

export class Conversation {
  /** Numbered from 1. */
  readonly lines = signal<(Told & { number: number })[]>([]);
  readonly unread = signal(0);
  readonly draft = signal("");
  private readers = 0;

  /** `name` is empty for the team. */
  constructor(readonly name: string) {}

  sendDraft(): void {
    const text = this.draft.value.trim();
    if (!text || !online.value) return;
    send({ type: "Tell", name: this.name, text });
    unanswered.push({ conversation: this, text });
    this.draft.value = "";
  }

  /** Counts every line as read, until the result is called. */
  read(): () => void {
    this.readers += 1;
    this.unread.value = 0;
    previews.hide(this.name);
    return () => (this.readers -= 1);
  }

  hear(told: Told): void {
    const line = { ...told, number: (this.lines.value.at(-1)?.number ?? 0) + 1 };
    this.lines.value = [...this.lines.value, line].slice(-LINES_KEPT);
    if (this.readers || told.sender === me.value?.name) return;
    this.unread.value += 1;
    previews.show(this.name, told, PREVIEW_SECONDS);
    chime();
  }
}

/** Lines that were sent, and have been neither repeated by the server nor refused. */
const unanswered: { conversation: Conversation; text: string }[] = [];
const withPlayers = signal<Conversation[]>([]);
const player = computed(() => me.value?.player);

export const withTeam = signal<Conversation | null>(null);
export const conversations = computed(() =>
  withTeam.value ? [withTeam.value, ...withPlayers.value] : withPlayers.value,
);
/** The latest unread line of each conversation, under its name. */
export const previews = new Passing<Told>();
/** The name of the conversation in the messenger, or null while that is closed. */
export const opened = signal<string | null>(null);

function conversationWith(name: string): Conversation | null {
  if (!name) return withTeam.value;
  const known = withPlayers.value.find((conversation) => conversation.name === name);
  if (known) return known;
  const started = new Conversation(name);
  withPlayers.value = [started, ...withPlayers.value].slice(0, CONVERSATIONS_KEPT);
  return started;
}

export function openConversation(name: string): void {
  conversationWith(name);
  opened.value = name;
}

function giveBack(count: number): void {
  for (const { conversation, text } of unanswered.splice(0, count).reverse()) {
    conversation.draft.value = `${text} ${conversation.draft.value}`.trim();
  }
}

listen((event) => {
  if (event.type === "Told") {
    const own = event.sender === me.value?.name;
    if (own) unanswered.shift();
    conversationWith(own || !event.to ? event.to : event.sender)?.hear(event);
  }
  if (event.type === "Refused" && event.command === commands.Tell.id) giveBack(1);
  if (event.type === "Entered" && event.arranged) opened.value = null;
  if (event.type === "Welcome") giveBack(unanswered.length);
});

let company: string[] = [];

// The team's conversation lasts while any team-mate does.
effect(() => {
  const others = teammates.value.filter((name) => name !== me.value?.name);
  const continues = others.some((name) => company.includes(name));
  if (!continues) withTeam.value = others.length ? new Conversation("") : null;
  company = others;
});

// The next person at this tab must not read them.
effect(() => {
  player.value;
  withPlayers.value = [];
  opened.value = null;
});
