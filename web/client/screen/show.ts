/** What a big screen has on show. It adds any delay that its URL asks for beyond the server's. */

import { computed, signal } from "@preact/signals";
import { SOCKET_URL } from "../connection";
import { GameLink } from "../game-link";
import { Connection, type Happening } from "../library/connection";
import type { Message } from "../library/line";
import { VERSION } from "../library/proof";
import type { ScreenScores, ScreenTable, ScreenTeam, Watching } from "../messages.gen";
import { checkVersion, reloadOnce } from "../upgrade";
import type { ScreenAddress } from "./address";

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
  /** It is apart from the shell's, whose listeners would log in. */
  private readonly connection = new Connection(SOCKET_URL, () => this.changed());
  private started = false;

  constructor(readonly address: ScreenAddress) {
    this.team.value = address.team;
    this.connection.listen((happening) => this.hear(happening));
    this.connection.connect();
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
    this.connection.send({ type: "FollowTeam", team });
  }

  private opened(): void {
    const { tournament, key } = this.address;
    this.connection.send({ type: "Watch", version: VERSION, tournament, key });
    if (this.team.value) this.connection.send({ type: "FollowTeam", team: this.team.value });
  }

  private changed(): void {
    if (!this.connection.loss) return;
    this.outage.value ||= this.connection.loss;
    this.later(() => (this.picture.value = null));
  }

  private hear(event: Happening): void {
    if (event.type === "Opened") {
      this.opened();
    } else if (event.type === "Watching") {
      this.event.value = event;
      this.outage.value = "";
      void checkVersion();
    } else if (event.type === "Goodbye") {
      this.outage.value = event.detail;
      if (event.reason === "version") reloadOnce();
      if (FINAL_REASONS.includes(event.reason)) {
        this.refusal.value = event.detail;
        this.connection.hangUp();
      }
    } else if (event.type !== "Ping") {
      if (event.type === "ScreenTable") this.started = event.state !== "signup";
      this.later(() => this.show(event));
    }
  }

  private later(show: () => void): void {
    const seconds = this.delaySeconds.value - (this.event.value?.delay_seconds ?? 0);
    if (seconds && this.started) setTimeout(show, seconds * 1000);
    else show();
  }

  private show(event: Message): void {
    const picture = this.picture.value;
    if (event.type === "Game") picture?.deliver(event.payload);
    else if (event.type === "ScreenTable") this.table.value = event;
    else if (event.type === "ScreenScores") this.scores.value = event;
    else if (event.type === "Left") this.picture.value = null;
    else if (event.type === "Entered" && event.room !== picture?.room.room) {
      this.picture.value = new GameLink(event);
    } else picture?.tell(event);
  }
}
