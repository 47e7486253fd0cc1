/** Keeps a tournament current: it polls the small live document, and fetches the rest on a change. */

import { batch, signal } from "@preact/signals";
import { get } from "../api";
import { keyQuery } from "../replay/address";
import type { TournamentAddress } from "./address";
import type { Live, State, Tournament } from "./documents";

/** Its seconds count from the `performance.now()` of `at`. */
export type TimedLive = Live & { at: number };

/** A finished tournament can still be corrected. */
const POLL_MS: Record<State, number> = {
  signup: 4000,
  running: 2000,
  finished: 30_000,
  cancelled: 120_000,
};
const RETRY_MS = 3000;

export class Feed {
  readonly tournament = signal<Tournament | null>(null);
  readonly live = signal<TimedLive | null>(null);
  /** What the latest try ran into. The documents stay as they were. */
  readonly trouble = signal<"missing" | "unreachable" | null>(null);
  private following = false;
  private fetching = false;
  private outdated = true;
  private timer = 0;

  constructor(readonly address: TournamentAddress) {}

  /** Polls while the tab can be seen, until the result is called. */
  follow(): () => void {
    const poll = () => void this.poll();
    this.following = true;
    document.addEventListener("visibilitychange", poll);
    poll();
    return () => {
      this.following = false;
      clearTimeout(this.timer);
      document.removeEventListener("visibilitychange", poll);
    };
  }

  /** Fetches it all at once, for a change that is known of. */
  refresh(): void {
    this.outdated = true;
    void this.poll();
  }

  /** Where the API has `part` of it, such as `/live`. */
  path(part = ""): string {
    return `tournaments/${this.address.id}${part}${keyQuery(this.address.key)}`;
  }

  private async poll(): Promise<void> {
    if (!this.following || this.fetching || (document.hidden && this.tournament.peek())) return;
    clearTimeout(this.timer);
    this.fetching = true;
    let wait = RETRY_MS;
    try {
      const { state } = await this.fetch();
      wait = this.outdated ? 0 : POLL_MS[state];
    } catch (error) {
      this.trouble.value = (error as Error).cause === 404 ? "missing" : "unreachable";
      if (this.trouble.value === "missing") wait = POLL_MS.cancelled;
    }
    this.fetching = false;
    this.timer = setTimeout(() => this.poll(), wait);
  }

  private async fetch(): Promise<Tournament> {
    const known = this.outdated || this.trouble.peek() ? null : this.tournament.peek();
    this.outdated = false;
    const live = { ...(await get<Live>(this.path("/live"))), at: performance.now() };
    const tournament = known?.version === live.version ? known : await get<Tournament>(this.path());
    batch(() => {
      this.tournament.value = tournament;
      this.live.value = live;
      this.trouble.value = null;
    });
    return tournament;
  }
}
