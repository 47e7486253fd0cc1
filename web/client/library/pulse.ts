/**
 * Notices within seconds that a server has frozen during a game, which pings would take long to
 * show. It counts beats, so that a client that has itself stood still does not blame the server.
 */

import type { Message } from "./line.js";

const BEAT_MS = 1000;
const BEATS_AFTER_PLAY = 5;
const BEATS_AT_REST = 8;
/** The last of those are for a `Ping` that has been asked for. */
const BEATS_TO_ANSWER = 3;

export class Pulse {
  readonly #beat: () => void;
  #beatsLeft = 0;
  #timer = 0;

  constructor(ask: () => void, giveUp: () => void) {
    this.#beat = () => {
      this.#beatsLeft -= 1;
      if (this.#beatsLeft === BEATS_TO_ANSWER) ask();
      if (this.#beatsLeft === 0) giveUp();
    };
  }

  /** It starts only once the game's view has come, which may be slow on a poor link. */
  hear({ type }: Message): void {
    this.#beatsLeft = type === "Game" ? BEATS_AFTER_PLAY : BEATS_AT_REST;
    if (type === "Game") this.#timer ||= setInterval(this.#beat, BEAT_MS);
    if (type === "Entered" || type === "Left") this.stop();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = 0;
  }
}
