/** What the server has told this player, as signals. */

import type { Host } from "@gamed/game";
import type { Event as CoreEvent, Occupant } from "@gamed/messages.gen";
import { batch, computed, signal } from "@preact/signals";
import {
  type Board,
  type Command,
  commands,
  decode,
  type Event,
  encode,
  type Member,
  type Pointed,
  type Team,
  type Times,
  type Update,
} from "../messages.gen";
import { Hindsight } from "./hindsight";
import { MOVE_IDS, Outbox } from "./outbox";
import { nameOf } from "./teams";
import { Territory } from "./territory";

const REMARK_MS = 4000;

export class Match {
  /** The latest whole view. What an `Update` can change is kept apart from it, below. */
  readonly board = signal<Board | null>(null);
  readonly territory = signal<Territory | null>(null);
  readonly teams = signal<(Team & { tokenAt: number })[]>([]);
  readonly members = signal<Member[]>([]);
  readonly occupants = signal<Occupant[]>([]);
  readonly hostSeat = signal(0);
  readonly pointers = signal<Pointed[]>([]);
  /** The seats that are finishing the grid while the host wants to move on. */
  readonly awaited = signal<number[]>([]);
  /** Only a room for the daily puzzle has them. */
  readonly times = signal<Times | null>(null);
  /** How often this player has won, or helped to fill a grid. */
  readonly triumphs = signal(0);
  /** Whether the match that has ended does not count, whatever its result says. */
  readonly aborted = signal(false);
  /** In a tournament: the names of its two sides, and the colour of each. */
  readonly sides = signal<string[]>([]);
  private readonly colours = signal<string[]>([]);
  readonly hindsight = new Hindsight();
  readonly now = signal(0);
  readonly outbox: Outbox;
  private readonly endsAt = signal(0);
  private readonly lastRemark = signal({ text: "", until: 0 });
  private readonly listeners: ((event: Event) => void)[] = [];
  private resuming = false;

  readonly phase = computed(() => this.board.value?.phase);
  /** Undefined for a spectator. */
  readonly team = computed(() => this.memberIn(this.host.room.seat)?.team);
  readonly hosting = computed(() => this.isOwn(this.hostSeat.value));
  readonly holdingUp = computed(() => this.awaited.value.some((seat) => this.isOwn(seat)));
  /** Whether there is one team: friends together, or someone at the daily puzzle. */
  readonly unopposed = computed(() => this.board.value?.teams.length === 1);
  /** Whether the end has opened nothing, since others are still to play this puzzle. */
  readonly closed = computed(() => {
    const territory = this.territory.value;
    if (this.phase.value !== "over" || !territory) return false;
    return this.times.value !== null || territory.entries.value.length < territory.grid.entries;
  });
  readonly full = computed(() => {
    const territory = this.territory.value;
    const entries = territory?.entries.value ?? [];
    return entries.length === territory?.grid.entries && entries.every(territory.solved);
  });
  readonly secondsTaken = computed(() => {
    const { phase, rules, clock_ms = 0 } = this.board.value ?? {};
    if (!rules || phase === "countdown") return 0;
    const left = phase === "over" ? clock_ms : this.endsAt.value - this.now.value;
    return Math.max(0, Math.floor(rules.seconds - left / 1000));
  });
  readonly secondsLeft = computed(() =>
    Math.max(0, Math.ceil((this.endsAt.value - this.now.value) / 1000)),
  );
  /** Why a move came to nothing, or other news, for a few seconds. */
  readonly remark = computed(() => {
    const { text, until } = this.lastRemark.value;
    return this.now.value < until ? text : "";
  });

  constructor(readonly host: Host) {
    this.outbox = new Outbox(host);
    host.onCore((event) => this.hearCore(event));
    host.onMessage((payload) => {
      const event = decode(payload);
      if (event) batch(() => this.hear(event));
    });
  }

  /** The listener hears each event once it has been applied. */
  listen(listener: (event: Event) => void): void {
    this.listeners.push(listener);
  }

  send(command: Command): void {
    this.host.send(encode(command));
  }

  tick(): void {
    this.now.value = this.host.now();
  }

  isOwn(seat: number): boolean {
    return seat !== 0 && seat === this.host.room.seat;
  }

  /** Its name in a tournament, or else its colour. */
  titleOf(team: number): string {
    const colour = nameOf(team);
    return this.sides.value[this.colours.value.indexOf(colour.toLowerCase())] ?? colour;
  }

  memberIn(seat: number): Member | undefined {
    return seat ? this.members.value.find((member) => member.seat === seat) : undefined;
  }

  /** Someone who has left is listed only for the squares that they won. */
  membersOf(team: number): Member[] {
    return this.members.value.filter((one) => one.team === team && (one.seat || one.squares));
  }

  say(text: string): void {
    this.lastRemark.value = { text, until: this.host.now() + REMARK_MS };
  }

  private hearCore(event: CoreEvent): boolean {
    if (event.type === "Roster") this.occupants.value = event.occupants;
    if (event.type === "InFixture") this.sides.value = event.sides;
    if (event.type === "PlayingAs") this.colours.value = event.teams;
    if (event.type === "Aborted") {
      this.aborted.value = true;
      this.triumphs.value = 0;
    }
    if (event.type === "Stakes") this.aborted.value = false;
    if (event.type === "Entered") this.resuming = true;
    if (event.type === "Resumed") this.outbox.goOn();
    if (event.type !== "Refused") return false;
    // A cursor that crossed the start of the next match on the wire is no news.
    if (!MOVE_IDS.includes(event.command)) return event.command === commands.Point.id;
    this.outbox.refused(event.reason);
    this.say(event.detail);
    return true;
  }

  private hear(event: Event): void {
    this.tick();
    const [phase, full] = [this.phase.value, this.full.value];
    this.apply(event);
    const result = phase === "playing" && event.type === "Board" ? event.result : null;
    // A forfeit is no triumph, and may yet turn out to be an abort.
    const won = result && result.ending !== "forfeit" && result.winner;
    const filled = phase === "over" && event.type === "Update" && !full && this.full.value;
    const team = this.team.value;
    if (team !== undefined && (won === team || filled)) this.triumphs.value += 1;
    for (const listener of this.listeners) listener(event);
  }

  private apply(event: Event): void {
    switch (event.type) {
      case "Board":
        this.replace(event);
        break;
      case "Update":
        this.update(event);
        break;
      case "Pointed":
        this.pointers.value = [...this.pointers.value.filter((p) => p.seat !== event.seat), event];
        break;
      case "Waiting":
        this.awaited.value = event.seats;
        break;
      case "Times":
        this.times.value = event;
        this.host.playWith("nobody");
        break;
      case "Hindsight":
        if (this.territory.value) this.hindsight.learn(event, this.territory.value);
    }
  }

  private replace(board: Board): void {
    const underWay = board.phase === "playing" || board.phase === "over";
    this.board.value = board;
    this.territory.value = board.grid && new Territory(board.grid);
    this.members.value = [];
    this.awaited.value = [];
    if (this.unopposed.value && !this.times.value) this.host.playWith("friends");
    if (!underWay) this.pointers.value = [];
    this.learn(board);
    this.outbox.moveTo(underWay ? this.territory.value : null);
    if (this.resuming) this.outbox.resend();
    this.resuming = false;
  }

  private update(update: Update): void {
    this.learn(update);
    if (this.isOwn(update.mover)) this.outbox.answered();
    if (!update.mover && update.clues.length && this.team.value !== undefined) {
      this.say("You were fenced in, so here is a new clue.");
    }
  }

  private learn(news: Board | Update): void {
    const now = this.now.value;
    this.hostSeat.value = news.host;
    this.endsAt.value = now + news.clock_ms;
    this.teams.value = news.teams.map((team) => ({
      ...team,
      tokenAt: team.token_ms && now + team.token_ms,
    }));
    const byId = new Map([...this.members.value, ...news.members].map((one) => [one.id, one]));
    this.members.value = [...byId.values()];
    this.territory.value?.learn(news, now);
    this.offerChat();
  }

  private offerChat(): void {
    const team = this.team.value;
    if (team === undefined || this.unopposed.value) {
      this.host.offerTeamChat(null);
      return;
    }
    const people = this.membersOf(team).filter(({ seat, bot }) => seat && !bot);
    const plotting = this.phase.value === "playing" && people.length > 1;
    this.host.offerTeamChat(plotting ? "team" : "everyone");
  }
}
