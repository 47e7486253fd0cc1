/** The WebSocket: it notices when it has died, and comes back with backoff until it is closed. */

import { signal } from "@preact/signals";
import type { Bytes } from "./codec";
import { lacks } from "./device";
import { type Command, decode, type Event, encode } from "./messages.gen";
import { ROOT } from "./root";

const FIRST_GAME_TYPE = 0x8000;
const GREETING_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8_000;

type Happening = Event | { type: "Opened" } | { type: "Game"; payload: Bytes };

/** Whether the server has welcomed this socket. */
export const online = signal(false);
/** Why the connection is being tried again, or empty if it is not. */
export const outage = signal("");

const listeners: ((happening: Happening) => void)[] = [];
let socket: WebSocket | null = null;
let patienceMs = GREETING_MS;
let retryMs = FIRST_RETRY_MS;
/** Waits for the next message while there is a socket, and for the next try while there is none. */
let timer = 0;

export function listen(listener: (happening: Happening) => void): void {
  listeners.push(listener);
}

export function connect(): void {
  disconnect();
  patienceMs = GREETING_MS;
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${ROOT}ws`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => tell({ type: "Opened" });
  socket.onmessage = ({ data }) => receive(data);
  socket.onclose = () => retry();
  awaitMessage();
}

/** Closes the socket, and does not try again. */
export function hangUp(): void {
  disconnect();
  outage.value = "";
}

export function retry(why = outage.value || "The connection was lost."): void {
  disconnect();
  outage.value = why;
  // The jitter keeps a restarted server from meeting everyone at once.
  timer = setTimeout(connect, retryMs * (0.5 + Math.random()));
  retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
}

export function send(command: Command): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(encode(command));
}

export function sendToGame(payload: Bytes): void {
  if (online.value) socket?.send(payload);
}

function disconnect(): void {
  clearTimeout(timer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
  online.value = false;
}

function awaitMessage(): void {
  clearTimeout(timer);
  timer = setTimeout(() => retry(), patienceMs);
}

function receive(data: ArrayBuffer): void {
  const payload = new Uint8Array(data);
  const forGame = new DataView(data).getUint16(0) >= FIRST_GAME_TYPE;
  const happening: Happening | null = forGame ? { type: "Game", payload } : decode(payload);
  if (happening?.type === "Ping") send({ type: "Pong" });
  if (happening?.type === "Welcome") {
    patienceMs = (happening.silence_seconds * 1000) / 2;
    retryMs = FIRST_RETRY_MS;
    send({ type: "WantReadyChecks" }); // Before any listener can join a queue.
    if (lacks().length) send({ type: "Lack", needs: lacks() });
    online.value = true;
    outage.value = "";
  }
  awaitMessage();
  if (happening) tell(happening);
}

function tell(happening: Happening): void {
  for (const listener of listeners) listener(happening);
}

// A socket from before a change of network looks open, but nothing will come of it.
addEventListener("offline", () => socket && retry("You are offline."));
addEventListener("online", () => (socket || outage.value) && connect());
