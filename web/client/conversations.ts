/** The player's conversations. Each goes by an id, so a name's next owner starts a new one. */

import { computed, effect, signal } from "@preact/signals";
import { listen, send } from "./connection";
import { Conversation, giveBack, previews, TEAM } from "./conversation";
import { me } from "./login";
import { commands, type Threads, type Told } from "./messages.gen";
import { teammates } from "./situation";

const SENDING: number[] = [commands.Tell.id, commands.TellPlayer.id];

const withPlayers = signal<Conversation[]>([]);
const player = computed(() => me.value?.player);

export const withTeam = signal<Conversation | null>(null);
/** The team's, and then the newest first. */
export const conversations = computed(() => [
  ...(withTeam.value ? [withTeam.value] : []),
  ...withPlayers.value
    .filter(({ latest, draft, deleted }) => (latest.value || draft.value) && !deleted)
    .toSorted((a, b) => b.latest.value - a.latest.value),
]);
/** The last page of threads that the server has sent, with the player's settings. */
export const inbox = signal<Threads | null>(null);
/** What the messenger shows, or null while it is closed. */
export const opened = signal<Conversation | "list" | null>(null);

function known(id: number): Conversation | undefined {
  return withPlayers.value.find(({ player }) => player === id);
}

function conversationWith(id: number, name: string): Conversation {
  const conversation = known(id) ?? new Conversation(id);
  if (!known(id)) withPlayers.value = [...withPlayers.value, conversation];
  conversation.name.value = name;
  return conversation;
}

export function writeTo(id: number, name: string): void {
  opened.value = conversationWith(id, name);
}

export function openConversation(id: number): void {
  opened.value = (id === TEAM ? withTeam.value : known(id)) ?? "list";
}

export function fetchEarlierThreads(): void {
  send({ type: "BrowseThreads", before: inbox.value?.threads.at(-1)?.latest ?? 0 });
}

function hear(told: Told): void {
  if (!told.to) {
    withTeam.value?.hear(told, told.sender === me.value?.name);
  } else if (told.sender_id === player.value) {
    conversationWith(told.to_id, told.to).hear(told, true);
  } else {
    conversationWith(told.sender_id, told.sender).hear(told, false);
  }
}

function takeThreads(page: Threads): void {
  inbox.value = page;
  // Some may have ended while the connection was down.
  if (!page.before) {
    const listed = new Set(page.threads.map(({ player }) => player));
    withPlayers.value = withPlayers.value.filter(
      (one) => listed.has(one.player) || one.draft.value || one === opened.value,
    );
  }
  for (const head of page.threads) conversationWith(head.player, head.name).takeHead(head);
}

listen((event) => {
  switch (event.type) {
    case "Welcome":
      giveBack();
      send({ type: "BrowseThreads", before: 0 });
      for (const conversation of withPlayers.value) conversation.refresh();
      break;
    case "Told":
      hear(event);
      break;
    case "Threads":
      takeThreads(event);
      break;
    case "ThreadPage":
      known(event.player)?.takePage(event);
      break;
    case "ThreadRenamed":
      known(event.player)?.rename(event.name);
      break;
    case "Unsaid":
      for (const line of event.lines) withTeam.value?.drop(line);
      break;
    case "Untold":
      for (const conversation of withPlayers.value) conversation.drop(event.line);
      break;
    case "Refused":
      if (SENDING.includes(event.command)) giveBack(1);
      break;
    case "Entered":
      if (event.arranged) opened.value = null;
  }
});

let company: string[] = [];

// The team's conversation lasts while any team-mate does.
effect(() => {
  const others = teammates.value.filter((name) => name !== me.value?.name);
  const continues = others.some((name) => company.includes(name));
  company = others;
  if (continues) return;
  if (opened.peek() === withTeam.peek()) opened.value = null;
  withTeam.value = others.length ? new Conversation(TEAM) : null;
});

// The next person at this tab must not read them.
effect(() => {
  player.value;
  withPlayers.value = [];
  previews.shown.value = [];
  inbox.value = opened.value = null;
});
