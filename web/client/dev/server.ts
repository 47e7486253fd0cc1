/** The page's socket to `gamedctl dev`: the orders that it sends, and all that it is told. */

import { signal } from "@preact/signals";
import { type Game, get } from "../api";
import { channel, type FromSeat, type ToSeats } from "./channel";
import { type Decode, decoderFor } from "./decoding";
import { note } from "./log";

const RETRY_MS = 1000;

type Order =
  | { do: "open"; options: Record<string, string> }
  | { do: "add"; watching: boolean }
  | { do: "remove"; name: string }
  | { do: "bots"; count: number }
  | { do: "latency"; round_trip_ms: number }
  | { do: "restart" };

type Status =
  | { phase: "starting" | "gone" }
  | { phase: "running"; game: string; seconds: number }
  | { phase: "halted"; title: string; traceback: string };

export interface View {
  room: number;
  seat: number;
  name: string;
  bot: boolean;
  events: string[];
}

export interface Table {
  room: number | null;
  key: string;
  /** Whether each only watches. */
  people: Record<string, boolean>;
  bots: number;
  options: Record<string, string>;
  views: View[];
}

type News =
  | ({ type: "status" } & Status)
  | ({ type: "table" } & Table)
  | { type: "message"; seat: string; sent: boolean; payload: string }
  | { type: "latency"; round_trip_ms: number }
  | { type: "refused"; detail: string }
  | { type: "reload" };

export const status = signal<Status>({ phase: "starting" });
/** These three are those of the last daemon that ran. */
export const game = signal<Game | null>(null);
export const table = signal<Table | null>(null);
export const decode = signal<Decode>(decoderFor({ commands: {}, events: {} }));
export const roundTripMs = signal(0);
export const refusal = signal("");
/** The first error in each seat since it was loaded. */
export const seatErrors = signal<Record<string, string>>({});

let socket: WebSocket;
/** News waits here for the game's codec. */
let heard = Promise.resolve();

export function connect(): void {
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onopen = () => status.value.phase === "gone" && location.reload();
  socket.onmessage = ({ data }) => {
    heard = heard.then(() => hear(JSON.parse(data))).catch(console.warn);
  };
  socket.onclose = () => {
    status.value = { phase: "gone" };
    setTimeout(connect, RETRY_MS);
  };
}

export function order(order: Order): void {
  refusal.value = "";
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
}

async function hear(news: News): Promise<void> {
  if (news.type === "message") note(news.seat, news.sent, decode.value(news.payload, news.sent));
  if (news.type === "table") table.value = news;
  if (news.type === "latency") roundTripMs.value = news.round_trip_ms;
  if (news.type === "refused") refusal.value = news.detail;
  if (news.type === "reload") tellSeats("reload");
  if (news.type === "status") {
    // During a halt, the seats have come to wait seconds between their tries.
    if (status.value.phase === "halted" && news.phase === "starting") tellSeats("reconnect");
    status.value = news;
    if (news.phase === "running") await meet(news.game);
  }
}

async function meet(name: string): Promise<void> {
  const codec = import(`/games/${name}/messages.js?at=${Date.now()}`);
  const [messages, games] = await Promise.all([codec, get<Game[]>("games")]);
  decode.value = decoderFor(messages);
  game.value = games[0] ?? null;
  document.title = `${game.value?.title} · gamedctl dev`;
}

function tellSeats(what: ToSeats): void {
  channel.postMessage(what);
}

channel.onmessage = ({ data }: MessageEvent<FromSeat | ToSeats>) => {
  if (typeof data === "string") return;
  const { [data.seat]: first, ...others } = seatErrors.value;
  seatErrors.value = data.trace ? { ...others, [data.seat]: first ?? data.trace } : others;
};
