/** What a big screen has on show. It adds any delay that its URL asks for beyond the server's. */

import { computed, signal } from "@preact/signals";
import type { Bytes } from "../codec";
import { GameLink } from "../game-link";
import {
  decode,
  type Event,
  type ScreenScores,
  type ScreenTable,
  type ScreenTeam,
  type Watching,
} from "../messages.gen";
import { checkVersion, reloadOnce } from "../upgrade";
import type { ScreenAddress } from "./address";
import { WatchSocket } from "./socket";

const PROTOCOL = 1;
const FINAL_REASONS = ["no_tournament", "banned"];

export class Show {
  readonly event = signal<Watching | null>(null);
  readonly table = signal<ScreenTable | null>(null);
  readonly scores = signal<ScreenScores | null>(null);
  /** The `Host` of the match on show. The shell's socket is closed, so it sends nothing. */
  readonly picture = signal<GameLink | null>(null);
  /** The team that is followed, or 0 for the liveliest match. */
  readonly team = signal(0);
  /** Why the connection is being tried again. */
  readonly outage = signal("");
  /** Why it is not. */
  readonly refusal = signal("");
  readonly delaySeconds = computed(() =>
    Math.max(this.event.value?.delay_seconds ?? 0, this.address.delaySeconds),
  );
  private readonly teams = computed(
    () => new Map(this.table.value?.teams.map((team) => [team.id, team])),
  );
  private readonly socket = new WatchSocket(this);
  private started = false;

  constructor(readonly address: ScreenAddress) {
    this.team.value = address.team;
    this.socket.connect();
  }

  teamOf(id: number): ScreenTeam | undefined {
    return this.teams.value.get(id);
  }

  follow(team: number): void {
    const url = new URL(location.href);
    if (team) url.searchParams.set("team", String(team));
    else url.searchParams.delete("team");
    history.replaceState(null, "", url);
    this.team.value = team;
    this.socket.send({ type: "FollowTeam", team });
  }

  opened(): void {
    const { tournament, key } = this.address;
    this.socket.send({ type: "Watch", version: PROTOCOL, tournament, key });
    if (this.team.value) this.socket.send({ type: "FollowTeam", team: this.team.value });
  }

  lost(): void {
    this.outage.value ||= "The connection was lost.";
    this.later(() => (this.picture.value = null));
  }

  received(payload: Bytes): void {
    const event = decode(payload);
    if (event?.type === "Watching") {
      this.event.value = event;
      this.outage.value = "";
      void checkVersion();
    } else if (event?.type === "Goodbye") {
      this.outage.value = event.detail;
      if (event.reason === "version") reloadOnce();
      if (FINAL_REASONS.includes(event.reason)) {
        this.refusal.value = event.detail;
        this.socket.close();
      }
    } else {
      if (event?.type === "ScreenTable") this.started = event.state !== "signup";
      this.later(() => (event ? this.show(event) : this.picture.value?.deliver(payload)));
    }
  }

  private later(show: () => void): void {
    const seconds = this.delaySeconds.value - (this.event.value?.delay_seconds ?? 0);
    if (seconds && this.started) setTimeout(show, seconds * 1000);
    else show();
  }

  private show(event: Event): void {
    const picture = this.picture.value;
    if (event.type === "ScreenTable") this.table.value = event;
    else if (event.type === "ScreenScores") this.scores.value = event;
    else if (event.type === "Left") this.picture.value = null;
    else if (event.type === "Entered" && event.room !== picture?.room.room) {
      this.picture.value = new GameLink(event);
    } else picture?.tell(event);
  }
}
