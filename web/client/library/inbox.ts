/**
 * Hands items on in order, each in a turn of the event loop of its own. Code that awaited one event
 * has then run on before the next is handled, even if a socket has brought both at once.
 */
export class Inbox<T> {
  readonly #handle: (item: T) => void;
  readonly #waiting: T[] = [];
  #busy = false;

  constructor(handle: (item: T) => void) {
    this.#handle = handle;
  }

  put(item: T): void {
    this.#waiting.push(item);
    if (!this.#busy) this.#take();
  }

  clear(): void {
    this.#waiting.length = 0;
  }

  #take(): void {
    this.#busy = true;
    queueMicrotask(() => {
      if (this.#waiting.length) inNextTurn(() => this.#take());
      else this.#busy = false;
    });
    const item = this.#waiting.shift();
    if (item) this.#handle(item);
  }
}

/** A timer would do, but a tab in the background gets only one a second. */
function inNextTurn(action: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    action();
  };
  port2.postMessage(null);
}
