/** One game's commands and events, in whichever of its rooms the player is. */

import type { Bytes } from "../codec.js";
import { Channel, type Typed, type Vocabulary } from "./channel.js";
import type { Client } from "./client.js";
import { offline, Refusal } from "./refusal.js";

/** A module of `gamed-client/games/`, or one that `gamedctl codec` has written. */
export interface GameCodec<C extends Typed, E extends Typed> extends Vocabulary<C> {
  readonly game: string;
  decode(payload: Bytes): E | null;
}

export class GameChannel<C extends Typed, E extends Typed> extends Channel<C, E> {
  readonly #client: Client;
  readonly #game: string;
  readonly #transmit: (payload: Bytes) => void;

  constructor(client: Client, codec: GameCodec<C, E>, transmit: (payload: Bytes) => void) {
    super(codec);
    this.#client = client;
    this.#game = codec.game;
    this.#transmit = transmit;
    let inside = this.#inside;
    client.on("Game", ({ payload }) => {
      const event = inside && codec.decode(payload);
      if (event) this.emit(event);
    });
    client.on("Refused", (refused) => this.refuse(refused));
    client.on("Entered", () => {
      const gone = inside && !this.#inside;
      inside = this.#inside;
      if (gone) this.abandonAll({ reason: "left", detail: "You have gone to another room." });
      else this.abandonAsks({ reason: "lost", detail: "The room has begun afresh." });
    });
    client.on("Left", (left) => {
      if (inside) this.abandonAll(left);
      inside = false;
    });
    client.on("Lost", (lost) => this.abandonAsks(lost));
    client.on("Closed", (closed) => {
      this.abandonAll(closed);
      inside = false;
    });
  }

  get #inside(): boolean {
    return this.#client.room?.game === this.#game;
  }

  protected transmit(payload: Bytes): void {
    this.#transmit(payload);
  }

  protected hindrance(): Refusal | null {
    if (!this.#client.online) return offline();
    if (this.#inside) return null;
    return new Refusal({ reason: "no_room", detail: `You are not in a room of ${this.#game}.` });
  }
}
