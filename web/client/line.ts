/** One stream of messages each way, which can pass from a WebSocket to the next. */

import type { Bytes } from "./codec";
import { decode, type Event, encode } from "./messages.gen";

const FIRST_GAME_TYPE = 0x8000;
/** For the new socket to open, and then again for the old one to end. */
const SWITCH_MS = 5000;
/** For the old one to end, once the new one has. */
const LAST_WORDS_MS = 1000;
/** Any other reason for which the new socket is refused says nothing about the login. */
const FINAL = ["replaced", "kicked", "banned", "logged_out", "deleted"];

export type Message = Event | { type: "Game"; payload: Bytes };

interface Listener {
  opened(): void;
  received(message: Message): void;
  /** Between the last message of one socket and the first of the next. */
  moved(): void;
  /** It must close the line. */
  lost(): void;
}

export class Line {
  private reading: WebSocket;
  private writing: WebSocket;
  /** The new socket of a switch, and what it has brought while the old one is still read. */
  private next: WebSocket | null = null;
  private held: Message[] = [];
  /** The node that `writing` asked for. */
  private node = "";
  private wanted = "";
  private token = "";
  private unproven = false;
  private closed = false;
  private timer = 0;

  constructor(
    private readonly url: string,
    private readonly listener: Listener,
  ) {
    this.reading = this.writing = this.dial(url);
    this.reading.onopen = () => listener.opened();
  }

  send(payload: Bytes): void {
    if (this.writing.readyState === WebSocket.OPEN) this.writing.send(payload);
  }

  /** Nothing more is heard from it. */
  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    for (const socket of [this.reading, this.next]) discard(socket);
  }

  private dial(url: string): WebSocket {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => {
      const message = read(data);
      if (message && socket === this.reading) this.receive(message);
      else if (message) this.held.push(message);
    };
    socket.onclose = () => {
      if (socket === this.reading) this.fail();
      else if (socket === this.writing) this.allow(LAST_WORDS_MS, () => this.fail());
      else this.stay();
    };
    return socket;
  }

  private receive(message: Message): void {
    const goodbye = message.type === "Goodbye" && message.reason;
    const first = this.unproven;
    this.unproven = false;
    if (message.type === "Welcome") this.token = message.token;
    if (message.type === "Reroute") {
      this.wanted = message.node;
      this.follow();
    } else if (goodbye === "rerouted" && this.reading !== this.writing) this.arrive();
    else if (first && goodbye && !FINAL.includes(goodbye)) this.listener.lost();
    else this.listener.received(message);
  }

  /** Of the nodes that are named during a switch, the latest comes next. */
  private follow(): void {
    if (this.next || this.closed) return;
    const node = this.wanted;
    this.wanted = "";
    // A proxy that ignores the name must not keep us moving.
    if (!node || node === this.node) return;
    const next = this.dial(`${this.url}?node=${encodeURIComponent(node)}`);
    next.onopen = () => {
      this.send(encode({ type: "Rerouting" }));
      [this.writing, this.node] = [next, node];
      this.send(encode({ type: "Rerouted", token: this.token }));
      this.allow(SWITCH_MS, () => this.fail());
    };
    this.next = next;
    this.allow(SWITCH_MS, () => this.stay());
  }

  private stay(): void {
    discard(this.next);
    this.endSwitch();
  }

  private arrive(): void {
    discard(this.reading);
    this.reading = this.writing;
    this.unproven = true;
    this.listener.moved();
    for (const message of this.held.splice(0)) if (!this.closed) this.receive(message);
    if (this.reading.readyState === WebSocket.CLOSED) this.fail();
    this.endSwitch();
  }

  private endSwitch(): void {
    clearTimeout(this.timer);
    this.next = null;
    this.follow();
  }

  /** Something may be missing, so of what is held only the end of the login is worth hearing. */
  private fail(): void {
    const last = this.held.at(-1);
    if (last?.type === "Goodbye" && FINAL.includes(last.reason)) this.listener.received(last);
    if (!this.closed) this.listener.lost();
  }

  private allow(ms: number, otherwise: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(otherwise, ms);
  }
}

function read(data: ArrayBuffer): Message | null {
  const payload = new Uint8Array(data);
  const forGame = new DataView(data).getUint16(0) >= FIRST_GAME_TYPE;
  return forGame ? { type: "Game", payload } : decode(payload);
}

function discard(socket: WebSocket | null): void {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}
