/** The connection: it notices when it has died, and comes back with backoff until it is closed. */

import { signal } from "@preact/signals";
import type { Bytes } from "./codec";
import { lacks } from "./device";
import { Line, type Message } from "./line";
import { type Command, encode, type Outage } from "./messages.gen";
import { Pulse } from "./pulse";
import { ROOT } from "./root";

const GREETING_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8_000;
/** Small, since a cluster has a dead node's rooms back in a few seconds. */
const BACKOFF = 1.2;
/** What the page sends by itself, and so sends later if the lobby is out. */
const ROUTINE = /^(Browse|FollowChat|ReadThread|Lack|WantReadyChecks)/;
const NO_OUTAGE: Outage = { type: "Outage", lobby: false, room: false };

type Happening = Message | { type: "Opened" };

/** Whether the server has welcomed this connection. */
export const online = signal(false);
/** Why the connection is being tried again, or empty if it is not. */
export const loss = signal("");
/** What the server cannot reach just now. */
export const outage = signal(NO_OUTAGE);

const listeners: ((happening: Happening) => void)[] = [];
const postponed = new Map<string, Command>();
const pulse = new Pulse(() => send({ type: "AskPing" }), retry);
let line: Line | null = null;
let patienceMs = GREETING_MS;
let retryMs = FIRST_RETRY_MS;
/** Waits for the next message while there is a line, and for the next try while there is none. */
let timer = 0;

export function listen(listener: (happening: Happening) => void): void {
  listeners.push(listener);
}

export function connect(): void {
  disconnect();
  patienceMs = GREETING_MS;
  line = new Line(`${location.origin.replace(/^http/, "ws")}${ROOT}ws`, {
    opened: () => {
      awaitMessage();
      tell({ type: "Opened" });
    },
    received: receive,
    moved: () => outage.value !== NO_OUTAGE && receive(NO_OUTAGE),
    lost: retry,
  });
  // A proxy may hand the first tries to a node that has frozen.
  awaitMessage(loss.value ? Math.min(10 * retryMs, GREETING_MS) : GREETING_MS);
}

/** Closes the connection, and does not try again. */
export function hangUp(): void {
  disconnect();
  loss.value = "";
}

export function retry(why = loss.value || "The connection was lost."): void {
  disconnect();
  loss.value = why;
  // The jitter keeps a restarted server from meeting everyone at once.
  timer = setTimeout(connect, retryMs * (0.5 + Math.random()));
  retryMs = Math.min(retryMs * BACKOFF, LONGEST_RETRY_MS);
}

export function send(command: Command): void {
  if (outage.peek().lobby && ROUTINE.test(command.type)) {
    postponed.set(JSON.stringify(command, ["type", "channel", "formed", "player"]), command);
  } else line?.send(encode(command));
}

export function sendToGame(payload: Bytes): void {
  if (online.value) line?.send(payload);
}

function disconnect(): void {
  clearTimeout(timer);
  line?.close();
  line = null;
  pulse.stop();
  postponed.clear();
  outage.value = NO_OUTAGE;
  online.value = false;
}

function awaitMessage(ms = patienceMs): void {
  clearTimeout(timer);
  timer = setTimeout(() => retry(), ms);
}

function receive(message: Message): void {
  if (message.type === "Ping") send({ type: "Pong" });
  if (message.type === "Outage") noteOutage(message);
  if (message.type === "Welcome") {
    patienceMs = (message.silence_seconds * 1000) / 2;
    retryMs = FIRST_RETRY_MS;
    send({ type: "WantReadyChecks" }); // Before any listener can join a queue.
    if (lacks().length) send({ type: "Lack", needs: lacks() });
    online.value = true;
    loss.value = "";
  }
  awaitMessage();
  pulse.hear(message);
  tell(message);
}

function noteOutage(news: Outage): void {
  outage.value = news.lobby || news.room ? news : NO_OUTAGE;
  if (news.lobby) return;
  for (const command of postponed.values()) send(command);
  postponed.clear();
}

function tell(happening: Happening): void {
  for (const listener of listeners) listener(happening);
}

// A socket from before a change of network looks open, but nothing will come of it.
addEventListener("offline", () => line && retry("You are offline."));
addEventListener("online", () => (line || loss.value) && connect());
