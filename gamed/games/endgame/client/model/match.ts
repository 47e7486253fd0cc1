/** What the server has said of the room. */

import type { Host } from "@gamed/game";
import { batch, computed, signal } from "@preact/signals";
import type { Flight } from "../flight/flight";
import type {
  Arena,
  Brief,
  Collected,
  Command,
  Crew,
  Event,
  LifeLost,
  Member,
} from "../messages.gen";
import { decode, encode } from "../messages.gen";
import { Prediction } from "../net/prediction";
import type { World } from "../sim/world";
import { teamOf } from "./teams";

const NEWS_MS = 7000;
const NEWS_KEPT = 4;

/** `names` are by pilot, as they were then. */
export type News = (LifeLost | Collected) & { id: number; at: number; names: string[] };
type Listener = (event: Event, known: World) => void;

export const peopleIn = ({ members }: Crew) =>
  members.filter(({ seat, bot }) => seat && !bot).length;

export class Match {
  readonly arena = signal<Arena | null>(null);
  readonly crew = signal<Crew>({ host: 0, members: [] });
  /** This player's pilot, or null for a spectator. */
  readonly me = computed(() => {
    const pilot = this.crew.value.members.findIndex(({ seat }) => this.isOwn(seat));
    return pilot < 0 ? null : pilot;
  });
  /** Once a match is over, who flew in it. `crew` goes on changing, for the next one. */
  readonly finishers = signal<{ members: Member[]; me: number | null } | null>(null);
  /** This player's team in the match that is on show. */
  readonly team = computed(() => {
    const me = this.finishers.value ? this.finishers.value.me : this.me.value;
    return me === null ? null : teamOf(me);
  });
  readonly news = signal<News[]>([]);
  /** By pilot: how they last died. */
  readonly deaths = signal<Record<number, LifeLost>>({});
  /** The seats of those who have lost their connection. */
  readonly away = signal<number[]>([]);
  readonly aborted = signal(false);
  /** What this player is to be shown before the room's first match. */
  readonly brief = signal<Brief | null>(null);
  /** While there is one, it is shown in place of the room. */
  readonly flight = signal<Flight | null>(null);
  prediction: Prediction | Flight | null = null;

  private roomArena: Arena | null = null;
  private readonly listeners: Listener[] = [];
  private newsHeard = 0;

  constructor(readonly host: Host) {
    host.onMessage((payload) => {
      const event = decode(payload);
      if (event) batch(() => this.receive(event));
    });
    host.onCore((event) => {
      if (event.type === "Aborted") this.aborted.value = true;
      if (event.type === "Stakes") this.aborted.value = false;
      if (event.type !== "Roster") return;
      this.away.value = event.occupants.filter(({ away }) => away).map(({ seat }) => seat);
    });
  }

  get playing(): boolean {
    return this.arena.value?.phase === "playing";
  }

  /** Whether the players pick their teams and start their matches. */
  get hosted(): boolean {
    return !this.host.room.arranged && !this.host.replay;
  }

  get hosting(): boolean {
    return this.isOwn(this.crew.value.host);
  }

  nameOf(pilot: number): string {
    return this.crew.value.members[pilot]?.name || "Nobody";
  }

  isFlown(pilot: number): boolean {
    return this.playing || Boolean(this.crew.value.members[pilot]?.name);
  }

  send(command: Command): void {
    this.host.send(encode(command));
  }

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Drops old news. The last of a match stays, to show how it ended. */
  age(now: number): void {
    const [oldest, ...rest] = this.news.value;
    if (this.playing && oldest && now - oldest.at > NEWS_MS) this.news.value = rest;
  }

  isOwn(seat: number): boolean {
    return seat !== 0 && seat === this.host.room.seat;
  }

  /** Shows a first flight while the room gathers, or with null the room again. */
  fly(flight: Flight | null): void {
    batch(() => {
      this.flight.value = flight;
      const arena = flight?.arena ?? this.roomArena;
      if (arena) this.hear(arena);
    });
  }

  private receive(event: Event): void {
    if (event.type === "Arena") {
      this.roomArena = event;
      if (event.phase !== "gathering") {
        if (this.flight.value) this.host.notify("A match is starting. Your first flight can wait.");
        [this.brief.value, this.flight.value] = [null, null];
      }
    }
    if (event.type === "Crew" && this.roomArena) {
      const joined = peopleIn(event) > peopleIn(this.roomArena.crew);
      if (joined && this.flight.value) this.host.notify("Someone has joined your room.");
      this.roomArena = { ...this.roomArena, crew: event };
    }
    if (event.type === "Brief") this.brief.value = event;
    else if (!this.flight.value) this.hear(event);
  }

  private hear(event: Exclude<Event, Brief>): void {
    const [me, now] = [this.me.value, this.host.now()];
    switch (event.type) {
      case "Arena":
        if (event.result) {
          this.finishers.value ??= { members: event.crew.members, me };
        } else [this.news.value, this.deaths.value, this.finishers.value] = [[], {}, null];
        this.arena.value = event;
        this.crew.value = event.crew;
        this.begin(now);
        break;
      case "Crew":
        this.crew.value = event;
        if (this.me.value !== me) this.begin(now);
        break;
      case "Frame":
        if (this.prediction instanceof Prediction) this.prediction.frameArrived(event, now);
        break;
      default: {
        const names = this.crew.value.members.map((_, pilot) => this.nameOf(pilot));
        const latest = { ...event, id: this.newsHeard++, at: now, names };
        this.news.value = [...this.news.value, latest].slice(-NEWS_KEPT);
        if (event.type === "LifeLost") {
          this.deaths.value = { ...this.deaths.value, [event.pilot]: event };
        }
      }
    }
    const known = this.prediction?.known;
    if (known) for (const listener of this.listeners) listener(event, known);
  }

  private begin(now: number): void {
    const [arena, me] = [this.arena.value, this.me.value];
    if (!arena) return;
    const before = this.prediction instanceof Prediction ? this.prediction : undefined;
    this.prediction = this.flight.value ?? new Prediction(arena, me, now, before);
    const inMatch = this.playing && !this.flight.value;
    this.host.offerTeamChat(me === null ? null : inMatch ? "team" : "everyone");
  }
}
