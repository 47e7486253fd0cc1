/** A connection that notices when it has died, and comes back with backoff until it is hung up. */

import type { Bytes } from "../codec.js";
import { type Command, encode, type Outage } from "../messages.gen.js";
import { type Dial, Line, type Message } from "./line.js";
import { Pulse } from "./pulse.js";

const GREETING_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8_000;
/** Small, since a cluster has a dead node's rooms back in a few seconds. */
const BACKOFF = 1.2;

export const NO_OUTAGE: Outage = { type: "Outage", lobby: false, room: false };

/** `Opened` says that a new socket waits for its first message. */
export type Happening = Message | { type: "Opened" };

export class Connection {
  /** Whether the server has answered this socket's first message. */
  online = false;
  /** Why the connection is being tried again, or empty if it is not. */
  loss = "";
  /** What the server cannot reach just now. */
  outage = NO_OUTAGE;
  readonly #url: string;
  readonly #changed: () => void;
  readonly #dial: Dial;
  readonly #listeners: ((happening: Happening) => void)[] = [];
  readonly #pulse = new Pulse(
    () => this.send({ type: "AskPing" }),
    () => this.retry(),
  );
  #line: Line | null = null;
  #patienceMs = GREETING_MS;
  #retryMs = FIRST_RETRY_MS;
  /** Waits for the next message while there is a line, and for the next try while there is none. */
  #timer = 0;

  /** `changed` is called when `online`, `loss` or `outage` may have, before any listener is. */
  constructor(url: string, changed: () => void, dial: Dial = (to) => new WebSocket(to)) {
    this.#url = url;
    this.#changed = changed;
    this.#dial = dial;
  }

  readonly listen = (listener: (happening: Happening) => void): void => {
    this.#listeners.push(listener);
  };

  /** Opens a new socket, in place of any other. */
  readonly connect = (): void => {
    this.#disconnect();
    this.#patienceMs = GREETING_MS;
    this.#line = new Line(this.#url, this.#dial, {
      opened: () => {
        this.#awaitMessage();
        this.#tell({ type: "Opened" });
      },
      received: (message) => this.#receive(message),
      moved: () => this.outage !== NO_OUTAGE && this.#receive(NO_OUTAGE),
      lost: () => this.retry(),
    });
    this.#watchNetwork("addEventListener");
    // A proxy may hand the first tries to a node that has frozen.
    this.#awaitMessage(this.loss ? Math.min(10 * this.#retryMs, GREETING_MS) : GREETING_MS);
    this.#changed();
  };

  /** Closes the connection, and does not try again. */
  readonly hangUp = (): void => {
    this.#disconnect();
    this.#watchNetwork("removeEventListener");
    this.loss = "";
    this.#changed();
  };

  retry(why = this.loss || "The connection was lost."): void {
    this.#disconnect();
    this.loss = why;
    // The jitter keeps a restarted server from meeting everyone at once.
    this.#timer = setTimeout(this.connect, this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * BACKOFF, LONGEST_RETRY_MS);
    this.#changed();
  }

  send(command: Command): void {
    this.transmit(encode(command));
  }

  /** It is dropped if no socket is open. */
  transmit(payload: Bytes): void {
    this.#line?.send(payload);
  }

  #disconnect(): void {
    clearTimeout(this.#timer);
    this.#line?.close();
    this.#line = null;
    this.#pulse.stop();
    this.outage = NO_OUTAGE;
    this.online = false;
  }

  #awaitMessage(ms = this.#patienceMs): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.retry(), ms);
  }

  #receive(message: Message): void {
    if (message.type === "Ping") this.send({ type: "Pong" });
    if (message.type === "Outage") {
      this.outage = message.lobby || message.room ? message : NO_OUTAGE;
      this.#changed();
    }
    // `Welcome`, or for a screen `Watching`.
    if ("silence_seconds" in message) {
      this.#patienceMs = (message.silence_seconds * 1000) / 2;
      this.#retryMs = FIRST_RETRY_MS;
      this.online = true;
      this.loss = "";
      this.#changed();
    }
    this.#awaitMessage();
    this.#pulse.hear(message);
    this.#tell(message);
  }

  #tell(happening: Happening): void {
    for (const listener of this.#listeners) listener(happening);
  }

  readonly #wentOffline = () => this.#line && this.retry("You are offline.");

  /** In a browser, a socket from before a change of network looks open, but brings nothing. */
  #watchNetwork(how: "addEventListener" | "removeEventListener"): void {
    globalThis[how]?.("offline", this.#wentOffline);
    globalThis[how]?.("online", this.connect);
  }
}
