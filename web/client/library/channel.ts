/** Typed commands and events, with promises. The core's messages have a channel, and each game's. */

import type { Bytes } from "../codec.js";
import type { Refused } from "../messages.gen.js";
import { Refusal, type Why } from "./refusal.js";

export const ANSWER_MS = 30_000;

export interface Typed {
  type: string;
}

/** The one among those messages that has that type. */
export type Of<M extends Typed, T> = Extract<M, { type: T }>;

/** The part of a generated module that a channel uses. */
export interface Vocabulary<C extends Typed> {
  readonly commands: Record<string, { id: number }>;
  readonly events: object;
  encode(command: C): Bytes;
}

/** A promise that waits for an event. */
interface Wait<E> {
  type: string;
  /** The id of the command that the event would answer, if there is one. */
  command?: number;
  wants(event: E): boolean;
  resolve(event: E): void;
  reject(error: unknown): void;
}

export abstract class Channel<C extends Typed, E extends Typed> {
  readonly #vocabulary: Vocabulary<C>;
  readonly #listeners: Map<string, Set<(event: E) => void>>;
  readonly #waits = new Set<Wait<E>>();

  /** `others` are the types of events that the vocabulary lacks. */
  protected constructor(vocabulary: Vocabulary<C>, others: string[] = []) {
    const types = [...Object.keys(vocabulary.events), ...others];
    this.#vocabulary = vocabulary;
    this.#listeners = new Map(types.map((type) => [type, new Set()]));
  }

  /** Calls `listener` with each event of that type, and returns what stops that. */
  on<T extends E["type"]>(type: T, listener: (event: Of<E, T>) => void): () => void {
    const listeners = this.#listenersOf(type);
    const hear = (event: E) => listener(event as Of<E, T>);
    listeners.add(hear);
    return () => void listeners.delete(hear);
  }

  /** Waits for the next event of that type that passes `test`, through any reconnection. */
  next<T extends E["type"]>(type: T, test?: (event: Of<E, T>) => boolean): Promise<Of<E, T>> {
    return this.#await(type, test);
  }

  /** Sends a command. Returns false if it could not be sent, and so was dropped. */
  send(command: C): boolean {
    const payload = this.#encode(command);
    if (this.hindrance()) return false;
    this.transmit(payload);
    return true;
  }

  /** Sends a command, and waits for the event that answers it. Rejects with a `Refusal`. */
  async ask<T extends E["type"]>(
    command: C,
    answer: T,
    test?: (event: Of<E, T>) => boolean,
  ): Promise<Of<E, T>> {
    const payload = this.#encode(command);
    const hindrance = this.hindrance();
    if (hindrance) throw hindrance;
    const answered = this.#await(answer, test, command.type);
    this.transmit(payload);
    return answered;
  }

  /** Why nothing can be sent just now. */
  protected abstract hindrance(): Refusal | null;

  protected abstract transmit(payload: Bytes): void;

  /** The server answers in order, so an event answers only the oldest command that wants it. */
  protected emit(event: E): void {
    let answered = false;
    for (const wait of [...this.#waits]) {
      try {
        if ((wait.command && answered) || !wait.wants(event)) continue;
        answered ||= !!wait.command;
        wait.resolve(event);
      } catch (error) {
        wait.reject(error);
      }
    }
    for (const listener of [...this.#listenersOf(event.type)]) {
      try {
        listener(event);
      } catch (error) {
        queueMicrotask(() => {
          throw error; // It is reported as uncaught, and the other listeners still hear.
        });
      }
    }
  }

  protected refuse(refused: Refused): void {
    [...this.#waits]
      .find(({ command }) => command === refused.command)
      ?.reject(new Refusal(refused));
  }

  /** Rejects the promises of `ask`. */
  protected abandonAsks(why: Why): void {
    for (const wait of this.#waits) if (wait.command) wait.reject(new Refusal(why));
  }

  /** Rejects those of `next` too, unless they wait for the type that is `spared`. */
  protected abandonAll(why: Why, spared = ""): void {
    for (const wait of this.#waits) if (wait.type !== spared) wait.reject(new Refusal(why));
  }

  #await<T extends E["type"]>(
    type: T,
    test: (event: Of<E, T>) => boolean = () => true,
    asked?: string,
  ): Promise<Of<E, T>> {
    this.#listenersOf(type);
    return new Promise((resolve, reject) => {
      const late = { reason: "timeout", detail: `No ${type} came in answer to ${asked}.` };
      const timer = asked ? setTimeout(() => wait.reject(new Refusal(late)), ANSWER_MS) : 0;
      const ending =
        <V>(settle: (value: V) => void) =>
        (value: V) => {
          clearTimeout(timer);
          this.#waits.delete(wait);
          settle(value);
        };
      const wait: Wait<E> = {
        type,
        command: asked ? this.#vocabulary.commands[asked]?.id : undefined,
        wants: (event) => event.type === type && test(event as Of<E, T>),
        resolve: ending((event) => resolve(event as Of<E, T>)),
        reject: ending(reject),
      };
      this.#waits.add(wait);
    });
  }

  #listenersOf(type: string): Set<(event: E) => void> {
    const listeners = this.#listeners.get(type);
    if (!listeners) throw new TypeError(`There is no event called ${type}.`);
    return listeners;
  }

  #encode(command: C): Bytes {
    if (Object.hasOwn(this.#vocabulary.commands, command.type)) {
      return this.#vocabulary.encode(command);
    }
    throw new TypeError(`There is no command called ${command.type}.`);
  }
}
