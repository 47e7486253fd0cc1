/** One player at one server: their login, the lobby, and the room that they are in. */

import type { Bytes } from "../codec.js";
import type { Command, Entered, Event, Listing, Situation, Welcome } from "../messages.gen.js";
import * as core from "../messages.gen.js";
import { Channel, type Typed } from "./channel.js";
import { Connection } from "./connection.js";
import { socketUrl, unreachable } from "./dialling.js";
import { GameChannel, type GameCodec } from "./game-channel.js";
import { Inbox } from "./inbox.js";
import { keepLoggedIn } from "./login.js";
import { hello, type Proof } from "./proof.js";
import { type QuickPlayOptions, quickPlay } from "./quick-play.js";
import { offline, Refusal, type Why } from "./refusal.js";

/** The connection has dropped, and is being tried again. `Welcome` says that it is back. */
export type Lost = { type: "Lost"; reason: "lost"; detail: string };
/** The client has stopped, and does not reconnect until the next `logIn`. */
export type Closed = { type: "Closed"; reason: string; detail: string };
/** An event of the room's game, as bytes. `Client.game` decodes these. */
export type GamePayload = { type: "Game"; payload: Bytes };
export type ClientEvent = Exclude<Event, { type: "Goodbye" }> | Lost | Closed | GamePayload;

export interface ClientOptions {
  /** Whether a match from a queue begins with a `ReadyCheck`, which you must then answer. */
  readyChecks?: boolean;
  /** A class to use in place of the usual `WebSocket`. */
  WebSocket?: new (
    url: string,
  ) => unknown;
}

export interface OpenOptions {
  /** The room's options, which `/api/games` describes. */
  options?: Record<string, string | number | boolean>;
  /** Whether the room is only for those who have its `key`. */
  private?: boolean;
  /** How many seats bots keep filled. */
  bots?: number;
}

export class Client extends Channel<Command, ClientEvent> {
  readonly #url: string;
  readonly #options: ClientOptions;
  readonly #connection: Connection;
  readonly #inbox = new Inbox<ClientEvent>((event) => this.#handle(event));
  readonly #games = new Map<object, unknown>();
  /** From `logIn` until `Closed`. */
  #active = false;
  /** From a `Welcome` until the `Lost` that follows it. */
  #up = false;
  /** Until the first `Welcome`: what logs in, and what to say if the connection fails. */
  #proof: Proof | null = null;
  #trouble = { reason: "", detail: "" };
  #key = "";
  #player: { id: number; name: string } | null = null;
  #room: Entered | null = null;
  #situation: Situation | null = null;

  /** `site` is the address of gamed's lobby, such as `https://example.org/play/`. */
  constructor(site: string, options: ClientOptions = {}) {
    super(core, ["Lost", "Closed", "Game"]);
    this.#url = socketUrl(site);
    this.#options = options;
    this.#connection = new Connection(
      this.#url,
      () => this.#changed(),
      (url) => this.#dial(url),
    );
    this.#connection.listen((happening) => {
      if (happening.type === "Goodbye") this.#trouble = happening;
    });
    keepLoggedIn(this.#connection, {
      token: { value: "" },
      key: () => this.#key,
      proof: () => this.#proof,
      welcomed: (welcome) => this.#welcomed(welcome),
      dismissed: ({ reason, detail }) => this.#inbox.put({ type: "Closed", reason, detail }),
    });
    this.#connection.listen((happening) => {
      if (happening.type === "Opened") this.#noteLoss("The network has changed.");
      else if (happening.type !== "Goodbye") this.#inbox.put(happening);
    });
  }

  /** Whether the player is logged in and connected just now. */
  get online(): boolean {
    return this.#connection.online;
  }

  /** Who is logged in. */
  get player(): { id: number; name: string } | null {
    return this.#player;
  }

  /** The player's secret key. Keep it: a guest has no other way back. */
  get key(): string {
    return this.#key;
  }

  /** The room that the player is in, or null in the lobby. It stays while the connection is down. */
  get room(): Entered | null {
    return this.#room;
  }

  /** The player's team, their wait in a queue, and their requests. */
  get situation(): Situation | null {
    return this.#situation;
  }

  /**
   * Logs in, and stays so until `close`. It resolves once the player is in the lobby, or back in
   * the seat that was held for them. It tries only once, and rejects with a `Refusal`.
   */
  async logIn(proof: Proof): Promise<void> {
    if ("password" in proof && !proof.password) {
      throw new Refusal({ reason: "bad_login", detail: "The password is empty." });
    }
    core.encode(hello(proof)); // What does not fit throws here, and not in the socket's handler.
    this.close();
    this.#proof = proof;
    this.#trouble = unreachable(this.#url);
    this.#connection.connect();
    this.#active = true;
    await Promise.race([this.next("Rooms"), this.next("Entered")]);
  }

  /** Hangs up. The server holds the player's seat for a while, unless `leave` came first. */
  close(): void {
    this.#end({ reason: "closed", detail: "The client was closed." });
  }

  /** The names of the server's games. */
  async games(): Promise<string[]> {
    return (await this.ask({ type: "BrowseGames" }, "Games")).names;
  }

  /** The public rooms. In the lobby, the event `Rooms` also brings each change. */
  async rooms(): Promise<Listing[]> {
    return (await this.ask({ type: "BrowseRooms" }, "Rooms")).rooms;
  }

  /** Takes a seat in a room, or watches it. `key` is that of a private room. */
  join(room: number, { key = "", spectate = false } = {}): Promise<Entered> {
    this.#meanToLeave();
    const command = { type: "Join", room, key, spectate } as const;
    return this.ask(command, "Entered", (to) => to.room === room && !to.seat === spectate);
  }

  /** Opens a room, and takes a seat in it. */
  open(game: string, order: OpenOptions = {}): Promise<Entered> {
    const { options: given = {}, private: hidden = false, bots = 0 } = order;
    const options = Object.entries(given).map(([name, value]) => ({ name, value: `${value}` }));
    const before = this.#room?.room;
    this.#meanToLeave();
    const command = { type: "Open", game, options, private: hidden, bots } as const;
    return this.ask(command, "Entered", (to) => !to.arranged && to.room !== before);
  }

  /** Waits in a game's queue, and resolves in the room of the match. */
  quickPlay(game: string, options: QuickPlayOptions = {}): Promise<Entered> {
    return quickPlay(this, game, options);
  }

  /** Gives up the seat at once, and goes back to the lobby. */
  async leave(): Promise<void> {
    this.#meanToLeave();
    await this.ask({ type: "Leave" }, "Left");
  }

  /** The messages of the game whose codec that is. Its listeners last from room to room. */
  game<C extends Typed, E extends Typed>(codec: GameCodec<C, E>): GameChannel<C, E> {
    if (!this.#games.has(codec)) {
      this.#games.set(codec, new GameChannel(this, codec, (payload) => this.transmit(payload)));
    }
    return this.#games.get(codec) as GameChannel<C, E>;
  }

  protected hindrance(): Refusal | null {
    return this.online ? null : offline();
  }

  protected transmit(payload: Bytes): void {
    this.#connection.transmit(payload);
  }

  /** The listener must stay for good: `ws` throws an error that nobody listens for. */
  #dial(url: string): WebSocket {
    const socket = new (this.#options.WebSocket ?? WebSocket)(url) as WebSocket;
    socket.addEventListener("error", (error) => {
      if (this.#trouble.reason === "unreachable") this.#trouble = unreachable(this.#url, error);
    });
    return socket;
  }

  #changed(): void {
    const { loss } = this.#connection;
    if (loss && this.#proof) this.#end(this.#trouble);
    else if (loss) this.#noteLoss(loss);
  }

  #noteLoss(detail: string): void {
    if (!this.#up) return;
    this.#up = false;
    this.#inbox.put({ type: "Lost", reason: "lost", detail });
  }

  #welcomed({ key }: Welcome): void {
    if (this.#proof) this.#key = key || ("key" in this.#proof ? this.#proof.key : "");
    this.#proof = null;
    this.#up = true;
    if (this.#options.readyChecks) this.send({ type: "WantReadyChecks" });
  }

  #handle(event: ClientEvent): void {
    switch (event.type) {
      case "Welcome":
        this.#player = { id: event.player, name: event.name };
        break;
      case "Renamed":
        this.#player &&= { ...this.#player, name: event.name };
        break;
      case "Situation":
        this.#situation = event;
        break;
      case "Entered":
        this.#room = event;
        break;
      case "Deed":
        this.#room &&= { ...this.#room, name: event.name, key: event.key };
        break;
      case "Left":
        this.#room = null;
        break;
      case "Refused":
        this.refuse(event);
        break;
      case "Lost":
        this.abandonAsks(event);
        break;
      case "Closed":
        this.#end(event);
        return;
    }
    this.emit(event);
    if (event.type === "Welcome" && !event.room && this.#room) this.#goBack(this.#room);
  }

  /** The server has brought the player back to the lobby: it holds no place for a spectator. */
  async #goBack(stay: Entered): Promise<void> {
    try {
      if (stay.seat) throw new Refusal({ reason: "seat_lost", detail: "Your seat is gone." });
      await this.join(stay.room, { key: stay.key, spectate: true });
    } catch (error) {
      const { reason, message: detail } = error as Refusal;
      const again = reason === "lost" || reason === "offline";
      if (this.#room === stay && !again) this.#handle({ type: "Left", reason, detail });
    }
  }

  /** In a match's first second, the server would take a move to another room for a slip. */
  #meanToLeave(): void {
    if (this.#room?.arranged) this.send({ type: "MeanToLeave", room: this.#room.room });
  }

  #end({ reason, detail }: Why): void {
    if (!this.#active) return;
    const loggedIn = !this.#proof; // If not, the rejection of `logIn` says it all.
    this.#active = this.#up = false;
    this.#proof = this.#player = this.#room = this.#situation = null;
    this.#connection.hangUp();
    this.#inbox.clear();
    this.abandonAll({ reason, detail }, "Closed");
    if (loggedIn) this.emit({ type: "Closed", reason, detail });
  }
}
