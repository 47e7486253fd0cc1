/** One stream of messages each way, which can pass from a WebSocket to the next. */

import type { Bytes } from "../codec.js";
import { decode, type Event, encode } from "../messages.gen.js";

export const FIRST_GAME_TYPE = 0x8000;
// States of a socket. Node has no global `WebSocket` to name them.
const OPEN = 1;
const CLOSED = 3;
/** For the new socket to open, and then again for the old one to end. */
const SWITCH_MS = 5000;
/** For the old one to end, once the new one has. */
const LAST_WORDS_MS = 1000;
/** The reasons that end a login. Any other refusal of the new socket says nothing about it. */
export const FINAL = ["replaced", "kicked", "banned", "logged_out", "deleted"];

export type Message = Event | { type: "Game"; payload: Bytes };
export type Dial = (url: string) => WebSocket;

interface Listener {
  opened(): void;
  received(message: Message): void;
  /** Between the last message of one socket and the first of the next. */
  moved(): void;
  /** It must close the line. */
  lost(): void;
}

export class Line {
  readonly #dial: Dial;
  readonly #listener: Listener;
  #reading: WebSocket;
  #writing: WebSocket;
  /** The new socket of a switch, and what it has brought while the old one is still read. */
  #next: WebSocket | null = null;
  #held: Message[] = [];
  /** The node that `writing` asked for. */
  #node = "";
  #wanted = "";
  #token = "";
  #unproven = false;
  #closed = false;
  #timer = 0;

  constructor(url: string, dial: Dial, listener: Listener) {
    this.#dial = (query) => dial(url + query);
    this.#listener = listener;
    this.#reading = this.#writing = this.#open("");
    this.#reading.onopen = () => listener.opened();
  }

  send(payload: Bytes): void {
    if (this.#writing.readyState === OPEN) this.#writing.send(payload);
  }

  /** Nothing more is heard from it. */
  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    for (const socket of [this.#reading, this.#next]) discard(socket);
  }

  #open(query: string): WebSocket {
    const socket = this.#dial(query);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      const message = read(data);
      if (message === undefined) this.#fail();
      else if (message && socket === this.#reading) this.#receive(message);
      else if (message) this.#held.push(message);
    };
    socket.onclose = () => {
      if (socket === this.#reading) this.#fail();
      else if (socket === this.#writing) this.#allow(LAST_WORDS_MS, () => this.#fail());
      else this.#stay();
    };
    return socket;
  }

  #receive(message: Message): void {
    const goodbye = message.type === "Goodbye" && message.reason;
    const first = this.#unproven;
    this.#unproven = false;
    if (message.type === "Welcome") this.#token = message.token;
    if (message.type === "Reroute") {
      this.#wanted = message.node;
      this.#follow();
    } else if (goodbye === "rerouted" && this.#reading !== this.#writing) this.#arrive();
    else if (first && goodbye && !FINAL.includes(goodbye)) this.#listener.lost();
    else this.#listener.received(message);
  }

  /** Of the nodes that are named during a switch, the latest comes next. */
  #follow(): void {
    if (this.#next || this.#closed) return;
    const node = this.#wanted;
    this.#wanted = "";
    // A proxy that ignores the name must not keep us moving.
    if (!node || node === this.#node) return;
    const next = this.#open(`?node=${encodeURIComponent(node)}`);
    next.onopen = () => {
      this.send(encode({ type: "Rerouting" }));
      [this.#writing, this.#node] = [next, node];
      this.send(encode({ type: "Rerouted", token: this.#token }));
      this.#allow(SWITCH_MS, () => this.#fail());
    };
    this.#next = next;
    this.#allow(SWITCH_MS, () => this.#stay());
  }

  #stay(): void {
    discard(this.#next);
    this.#endSwitch();
  }

  #arrive(): void {
    discard(this.#reading);
    this.#reading = this.#writing;
    this.#unproven = true;
    this.#listener.moved();
    for (const message of this.#held.splice(0)) if (!this.#closed) this.#receive(message);
    if (this.#reading.readyState === CLOSED) this.#fail();
    this.#endSwitch();
  }

  #endSwitch(): void {
    clearTimeout(this.#timer);
    this.#next = null;
    this.#follow();
  }

  /** Something may be missing, so of what is held only the end of the login is worth hearing. */
  #fail(): void {
    const last = this.#held.at(-1);
    if (last?.type === "Goodbye" && FINAL.includes(last.reason)) this.#listener.received(last);
    if (!this.#closed) this.#listener.lost();
  }

  #allow(ms: number, otherwise: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(otherwise, ms);
  }
}

/** Null for an event that is newer than this code, and undefined for what is no event at all. */
function read(data: ArrayBuffer): Message | null | undefined {
  try {
    const forGame = new DataView(data).getUint16(0) >= FIRST_GAME_TYPE;
    const payload = new Uint8Array(data);
    return forGame ? { type: "Game", payload } : decode(payload);
  } catch {
    return undefined;
  }
}

function discard(socket: WebSocket | null): void {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}
