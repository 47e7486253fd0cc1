/** The player's parts in tournaments, and the calls to their matches. */

import { computed, effect, signal } from "@preact/signals";
import { listen } from "../connection";
import { loadGame } from "../game-link";
import { me } from "../login";
import type { EntryStage, TournamentEntry } from "../messages.gen";
import { address, go } from "../navigation";
import { notify } from "../notices";
import { isolated } from "../situation";
import { alarm, chime, play } from "../sound";
import { atStake } from "../stakes";
import { shownTournament, type TournamentAddress, tieRoom, tournamentOf } from "./address";

/** Its seconds count from the `performance.now()` of `at`. */
export type Entry = TournamentEntry & { at: number };

const CALLS: EntryStage[] = ["check_in_due", "paired", "countdown", "waiting", "playing"];
const PIPS = 3;

export const entries = signal<Entry[]>([]);

/** The entries that want something of the player, who is not yet in that match. */
export const calls = computed(() =>
  entries.value.filter((entry) => CALLS.includes(entry.stage) && !isSeated(entry)),
);

const countdown = computed(() => entries.value.find(({ stage }) => stage === "countdown"));
const secondsLeft = signal(0);

/** What the tab should be called, for a player who is looking at another. */
export const callTitle = computed(() => {
  if (countdown.value) return `Your match starts in ${secondsLeft.value}`;
  const stages = calls.value.map(({ stage }) => stage);
  if (stages.includes("playing")) return "Your match has begun!";
  return stages.includes("check_in_due") ? "Time to check in!" : "";
});

export function entryIn(tournament: number | undefined): Entry | undefined {
  return entries.value.find((entry) => entry.tournament === tournament);
}

export function pageOf({ tournament, key }: TournamentEntry): TournamentAddress {
  return { id: tournament, key };
}

/** Its stage in a sentence. Beside a clock, the server's own would give seconds that stand still. */
export function describe({ stage, rival, detail }: Entry): string {
  const match = `Your match against ${isolated(rival)}`;
  if (stage === "playing") return `${match} is under way.`;
  if (stage !== "countdown" && stage !== "waiting") return detail;
  if (atStake.value) return `${match} is due. You are taken there once you leave this one.`;
  if (stage === "countdown") return `${match} is about to start.`;
  return `Waiting for ${isolated(rival)}. If they do not come in time, you win.`;
}

export function takeSeat({ room }: Entry): void {
  go({ room, key: "", spectate: false });
}

function isSeated({ room }: Entry): boolean {
  return address.value?.room === room && !address.value.spectate;
}

function update(entry: TournamentEntry): void {
  const { tournament, stage, director, room, name, game } = entry;
  const before = entryIn(tournament)?.stage;
  if (stage !== before) {
    if (stage === "countdown" || stage === "check_in_due") alarm();
    if (stage === "paired") chime();
    if (stage === "none" && before && before !== "over" && before !== "out") {
      notify(`You are no longer in ${isolated(name)}.`);
    }
  }
  // On a slow link, the match would begin while its game was still loading.
  if (CALLS.includes(stage)) loadGame(game).catch(console.error);
  if (room && address.value?.room === room) tieRoom(room, { ...pageOf(entry), name });
  const others = entries.value.filter((other) => other.tournament !== tournament);
  const own = stage !== "none" || director ? [{ ...entry, at: performance.now() }] : [];
  entries.value = [...others, ...own].sort((a, b) => a.tournament - b.tournament);
}

/** Whether a card, the tournament's page or its match already says what a notice would. */
function isOnShow(notice: string): boolean {
  const entry = entries.value.find(({ name, detail }) => notice === `${name}: ${detail}`);
  const seatedIn = address.value?.spectate === false ? tournamentOf(address.value.room) : null;
  const shown = shownTournament.value ?? seatedIn;
  return !!entry && (CALLS.includes(entry.stage) || entry.tournament === shown?.id);
}

listen((event) => {
  if (event.type === "Welcome") entries.value = [];
  if (event.type === "TournamentEntry") update(event);
  if (event.type === "Entered") {
    const entry = entries.value.find(({ room }) => room === event.room);
    if (entry) tieRoom(event.room, { ...pageOf(entry), name: entry.name });
  }
  if (event.type === "Notice" && event.reason === "tournament" && !isOnShow(event.detail)) {
    notify(event.detail);
  }
});

effect(() => {
  if (!me.value) entries.value = [];
});

effect(() => {
  if (!countdown.value) return;
  const { seconds, at } = countdown.value;
  const count = () => {
    const left = Math.max(0, seconds - Math.floor((performance.now() - at) / 1000));
    if (left && left <= PIPS && left < secondsLeft.peek()) play([{ hertz: 660, seconds: 0.12 }]);
    secondsLeft.value = left;
  };
  queueMicrotask(count);
  const timer = setInterval(count, 250);
  return () => clearInterval(timer);
});
