/** The seats' latest messages. A stream of one kind is one row, so that it buries no other. */

import { signal } from "@preact/signals";
import { type Decoded, members } from "./decoding";

const ROWS_KEPT = 300;
const KEPT_IN_A_ROW = 20;
/** Messages of a kind that come closer than this are a stream. */
const STREAM_MS = 250;
const REDRAW_MS = 200;
const KEEP_ALIVE = ["Ping", "Pong", "AskPing"];

export interface Row {
  id: number;
  seat: string;
  sent: boolean;
  name: string;
  count: number;
  /** When the latest came. */
  at: number;
  /** Newest first. */
  latest: Decoded[];
}

/** Newest first. It stands still while `paused`. */
export const rows = signal<Row[]>([]);
export const paused = signal(false);

let live: Row[] = [];
let lastId = 0;

export function note(seat: string, sent: boolean, message: Decoded): void {
  const [at, { name }] = [Date.now(), message];
  if (KEEP_ALIVE.includes(name)) return;
  const stream = live.find((row) => row.seat === seat && row.sent === sent && row.name === name);
  if (stream && at - stream.at < STREAM_MS) {
    const latest = [message, ...stream.latest].slice(0, KEPT_IN_A_ROW);
    live = live.with(live.indexOf(stream), { ...stream, at, latest, count: stream.count + 1 });
  } else {
    const row = { id: ++lastId, seat, sent, name, count: 1, at, latest: [message] };
    live = [row, ...live].slice(0, ROWS_KEPT);
  }
}

export function clear(): void {
  rows.value = live = [];
}

/** A row must have every word of the filter, and no seat or name that follows a minus. */
export function matching(all: Row[], filter: string): Row[] {
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  return all.filter(({ seat, name, latest }) =>
    words.every((word) =>
      word.startsWith("-")
        ? ![seat, name].some((own) => own.toLowerCase() === word.slice(1))
        : [seat, name, ...latest.flatMap(({ fields }) => members(fields))].some((text) =>
            text.toLowerCase().includes(word),
          ),
    ),
  );
}

setInterval(() => {
  if (!paused.value) rows.value = live;
}, REDRAW_MS);
