/** One stay in a room: who is there, what was said, and the link to its game. */

import { type Signal, signal } from "@preact/signals";
import { online, send } from "./connection";
import { gameNamed } from "./directory";
import { GameLink } from "./game-link";
import { me } from "./login";
import {
  commands,
  type Deed,
  type Entered,
  type Event,
  type Finished,
  type Roster,
  type Said,
  type Stakes,
} from "./messages.gen";

const LINES_KEPT = 200;

/** The ratings also name those who left before this page was loaded. */
function peopleIn(event: Event): string[] {
  if (event.type === "Finished") return event.ratings.map(({ name }) => name);
  if (event.type !== "Roster") return [];
  return event.occupants.filter(({ bot }) => !bot).map(({ name }) => name);
}

export class Visit {
  readonly link: Signal<GameLink>;
  /** The match that is under way, or else the one that has ended. */
  readonly match = signal<Stakes | Finished | null>(null);
  /** Who has given up that match, if anyone has. */
  readonly resigned = signal<string[]>([]);
  readonly lines = signal<Said[]>([]);
  /** How many lines other people have said. */
  readonly linesHeard = signal(0);
  readonly draft = signal("");
  /** Everyone who has been seen in a seat of an arranged match. */
  private readonly entrants = new Set<string>();
  private sawMatchPlayed = false;
  /** Lines that were sent, and have been neither repeated by the server nor refused. */
  private unanswered: string[] = [];

  constructor(room: Entered) {
    this.link = signal(new GameLink(room));
  }

  get room(): Entered {
    return this.link.value.room;
  }

  get deed(): Deed | null {
    return this.link.value.deed.value;
  }

  get standing(): boolean {
    return this.room.room in (gameNamed(this.room.game)?.standing ?? {});
  }

  /** What is worth showing of the match. In a room that lasts, matches come and go. */
  get news(): Stakes | Finished | null {
    const match = this.match.value;
    if (!(this.standing || this.deed)) return match;
    return (match?.type === "Stakes" ? match.rated : this.sawMatchPlayed) ? match : null;
  }

  get rated(): boolean {
    const match = this.match.value;
    return match?.type === "Stakes" && match.rated;
  }

  /** Those of an arranged match who have left or lost their connection. */
  get absentees(): string[] {
    const here = this.link.value.roster.value?.occupants.filter(({ bot, away }) => !bot && !away);
    return here ? [...this.entrants].filter((name) => !here.some((one) => one.name === name)) : [];
  }

  /** After a resume the game carries on; in another seat it starts afresh. */
  reenter(room: Entered): void {
    if (room.seat !== this.room.seat) this.link.value = new GameLink(room);
    this.takeBack(this.unanswered.splice(0));
  }

  sayDraft(): void {
    const text = this.draft.value.trim();
    if (!text || !online.value) return;
    send({ type: "Say", text, team: this.link.value.audience.value === "team" });
    this.unanswered.push(text);
    this.draft.value = "";
  }

  /** Someone who has been renamed is not absent. */
  private forgetOldNames({ occupants }: Roster): void {
    for (const { seat, name } of this.link.value.roster.value?.occupants ?? []) {
      if (occupants.some((now) => now.seat === seat)) this.entrants.delete(name);
    }
  }

  /** Returns whether the event needs no notice. */
  hear(event: Event): boolean {
    if (event.type === "Roster") this.forgetOldNames(event);
    if (this.room.arranged) for (const name of peopleIn(event)) this.entrants.add(name);
    if (event.type === "Stakes" || event.type === "Finished") this.match.value = event;
    if (event.type === "Stakes") this.sawMatchPlayed = true;
    if (event.type === "Stakes") this.resigned.value = [];
    if (event.type === "Resigned") this.resigned.value = event.names;
    if (event.type === "Said") {
      this.lines.value = [...this.lines.value, event].slice(-LINES_KEPT);
      if (event.name === me.value?.name) this.unanswered.shift();
      else this.linesHeard.value += 1;
    }
    if (event.type === "Unsaid") {
      this.lines.value = this.lines.value.filter(({ line }) => !event.lines.includes(line));
    }
    if (event.type === "Refused" && event.command === commands.Say.id) {
      this.takeBack(this.unanswered.splice(0, 1));
    }
    // The card over a paused match says so already.
    return this.link.value.tell(event) || (event.type === "Refused" && event.reason === "paused");
  }

  private takeBack(lines: string[]): void {
    this.draft.value = [...lines, this.draft.value].filter(Boolean).join(" ");
  }
}
