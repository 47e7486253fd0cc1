/** The contract between the shell and a game's browser module, `/games/NAME/index.js`. */

import type { Bytes } from "./codec.js";
import type { Entered, Event } from "./messages.gen.js";

/** One note of a synthesised sound. Times are in seconds. */
export interface Tone {
  hertz: number;
  /** The pitch that it slides to. */
  toHertz?: number;
  seconds: number;
  delay?: number;
  wave?: "sine" | "square" | "sawtooth" | "triangle" | "noise";
  /** From 0 to 1. */
  volume?: number;
}

/** Who hears a line of chat. */
export type Audience = "team" | "everyone";

/** Whom a room is played with. */
export type Company = "rivals" | "friends" | "nobody";

export interface Host {
  /** The room, and this player's seat in it: 0 for a spectator. */
  readonly room: Entered;
  /**
   * Whether this is a recording. The viewer is then a spectator, and nothing is sent. A seek
   * brings a whole view, and then at once the events from there to the new place.
   */
  readonly replay: boolean;
  /**
   * The time in milliseconds, for all that the game shows. It never goes back, and it stops while
   * the match is paused. In a replay it runs at the chosen speed, and leaps ahead at a seek.
   */
  now(): number;
  /** Sends one of the game's own commands. It is dropped while the connection is down. */
  send(payload: Bytes): void;
  /** Hears the game's own events. The first is its whole view, as is the first after a resume. */
  onMessage(listener: (payload: Bytes) => void): void;
  /**
   * Hears the core's events, starting with the latest `Roster`, any `Aborted` that still holds,
   * and in a tournament `InFixture` and `PlayingAs`, which give its teams' names.
   * The shell shows every `Refused` as a notice, unless a listener returns true to say that it has
   * shown it.
   */
  onCore(listener: (event: Event) => boolean | undefined): void;
  /** Plays a sound, unless the player has muted the page. */
  play(tones: readonly Tone[]): void;
  /** Shows a short notice. */
  notify(text: string): void;
  /**
   * Says that the player has a team, which gives the chat box a switch, and where the switch
   * starts. Null takes it away. Saying the same again leaves the player's own choice alone.
   */
  offerTeamChat(usual: Audience | null): void;
  /** Without rivals, the shell says nothing of ratings; with nobody, it offers no invite either. */
  playWith(company: Company): void;
  /** Gives the element that the game may fill in place of the shell's list of players. */
  replaceRoster(): HTMLElement;
  /** Opens a person's profile. */
  showProfile(name: string): void;
  /** Copies the room's link, or else shows it. */
  invite(): void;
  /** Sends a file to the room. Resolves to why it was not taken, or to "" if it was. */
  upload(file: File): Promise<string>;
}

export interface GameModule {
  /** Whether it suits the light theme too. If not, its rooms stay dark. */
  readonly themed?: boolean;
  /** Fills `element` with the game, and returns what undoes that. Listeners end with the room. */
  mount(element: HTMLElement, host: Host): () => void;
}
