/**
 * Notices within seconds that a server has frozen during a game, which pings would take long to
 * show. It counts beats, so that a page that has itself stood still does not blame the server.
 */

import type { Message } from "./line";

const BEAT_MS = 1000;
const BEATS_AFTER_PLAY = 5;
const BEATS_AT_REST = 8;
/** The last of those are for a `Ping` that has been asked for. */
const BEATS_TO_ANSWER = 3;

export class Pulse {
  private beatsLeft = Infinity;

  constructor(ask: () => void, giveUp: () => void) {
    setInterval(() => {
      this.beatsLeft -= 1;
      if (this.beatsLeft === BEATS_TO_ANSWER) ask();
      if (this.beatsLeft === 0) giveUp();
    }, BEAT_MS);
  }

  /** It starts only once the game's view has come, which may be slow on a poor link. */
  hear({ type }: Message): void {
    if (type === "Game") this.beatsLeft = BEATS_AFTER_PLAY;
    else if (type === "Entered" || type === "Left") this.stop();
    else if (this.beatsLeft < Infinity) this.beatsLeft = BEATS_AT_REST;
  }

  stop(): void {
    this.beatsLeft = Infinity;
  }
}
