/** What the server has said of the room. */

import type { Host } from "@gamed/game";
import { batch, computed, signal } from "@preact/signals";
import type { Arena, Collected, Command, Crew, Event, LifeLost } from "../messages.gen";
import { decode, encode } from "../messages.gen";
import { Prediction } from "../net/prediction";
import type { World } from "../sim/world";

const NEWS_MS = 7000;
const NEWS_KEPT = 4;

export type News = (LifeLost | Collected) & { id: number; at: number };
type Listener = (event: Event, known: World) => void;

export class Match {
  readonly arena = signal<Arena | null>(null);
  readonly crew = signal<Crew>({ host: 0, members: [] });
  /** This player's pilot, or null for a spectator. */
  readonly me = computed(() => {
    const pilot = this.crew.value.members.findIndex(({ seat }) => this.isOwn(seat));
    return pilot < 0 ? null : pilot;
  });
  readonly news = signal<News[]>([]);
  /** By pilot: how they last died. */
  readonly deaths = signal<Record<number, LifeLost>>({});
  /** The seats of those who have lost their connection. */
  readonly away = signal<number[]>([]);
  prediction: Prediction | null = null;

  private readonly listeners: Listener[] = [];
  private newsHeard = 0;

  constructor(readonly host: Host) {
    host.onMessage((payload) => {
      const event = decode(payload);
      if (event) batch(() => this.hear(event, host.now()));
    });
    host.onCore((event) => {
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

  private isOwn(seat: number): boolean {
    return seat !== 0 && seat === this.host.room.seat;
  }

  private hear(event: Event, now: number): void {
    const me = this.me.value;
    switch (event.type) {
      case "Arena":
        if (!event.result) [this.news.value, this.deaths.value] = [[], {}];
        this.arena.value = event;
        this.crew.value = event.crew;
        this.begin(now);
        break;
      case "Crew":
        this.crew.value = event;
        if (this.me.value !== me) this.begin(now);
        break;
      case "Frame":
        this.prediction?.frameArrived(event, now);
        break;
      default: {
        const latest = { ...event, id: this.newsHeard++, at: now };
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
    this.prediction = new Prediction(arena, me, now);
    this.host.offerTeamChat(me === null ? null : this.playing ? "team" : "everyone");
  }
}
