/** A socket that only watches. It is apart from the shell's, whose listeners would log in. */

import type { Bytes } from "../codec";
import { type Command, decode, encode } from "../messages.gen";
import { ROOT } from "../root";

const GREETING_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8_000;

interface Listener {
  opened(): void;
  received(payload: Bytes): void;
  /** It will be tried again. */
  lost(): void;
}

export class WatchSocket {
  private socket: WebSocket | null = null;
  private patienceMs = GREETING_MS;
  private retryMs = FIRST_RETRY_MS;
  private timer = 0;

  constructor(private readonly listener: Listener) {}

  connect(): void {
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${ROOT}ws`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.opened();
    socket.onmessage = ({ data }) => this.receive(new Uint8Array(data));
    socket.onclose = () => this.retry();
    this.socket = socket;
    this.patienceMs = GREETING_MS;
    this.awaitMessage();
  }

  send(command: Command): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(encode(command));
  }

  close(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private retry(): void {
    this.close();
    this.timer = setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
    this.listener.lost();
  }

  private awaitMessage(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.retry(), this.patienceMs);
  }

  private receive(payload: Bytes): void {
    const event = decode(payload);
    if (event?.type === "Watching") {
      this.patienceMs = (event.silence_seconds * 1000) / 2;
      this.retryMs = FIRST_RETRY_MS;
    }
    this.awaitMessage();
    if (event?.type === "Ping") this.send({ type: "Pong" });
    else this.listener.received(payload);
  }
}
