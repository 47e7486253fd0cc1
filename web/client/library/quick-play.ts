/** A wait in a game's queue, from the command to the match. */

import { commands, type Entered, type Situation } from "../messages.gen.js";
import { ANSWER_MS } from "./channel.js";
import type { Client } from "./client.js";
import { offline, Refusal, type Why } from "./refusal.js";

/** The usual reasons of a `Notice` that no match will come. Any other is left to a timer. */
const NO_MATCH = [
  ...["unqueued", "not_ready", "not_free"],
  ...["draining", "server_full", "storage", "room_failed"],
];

export interface QuickPlayOptions {
  /** One of the game's `modes`, which `/api/games` lists. */
  mode?: string;
  /** Whether to play against bots, once the server offers them. */
  bots?: boolean;
  /** Aborting it leaves the queue. */
  signal?: AbortSignal;
}

export function quickPlay(
  client: Client,
  game: string,
  { mode = "", bots = false, signal }: QuickPlayOptions,
): Promise<Entered> {
  const stops: (() => void)[] = [];
  const match = new Promise<Entered>((resolve, reject) => {
    const refuse = (why: Why) => reject(new Refusal(why));
    const before = client.room?.room;
    let queued = false;
    let timer = 0;

    /** The wait ends a moment before the room is entered, so its end alone is no failure. */
    function follow(situation: Situation): void {
      if (situation.waiting?.game === game && situation.mode === mode) {
        queued = true;
        clearTimeout(timer);
        timer = 0;
        if (bots && situation.waiting.bots) client.send({ type: "TakeBots" });
      } else if (queued) {
        const why = { reason: "unqueued", detail: "The wait has ended without a match." };
        timer ||= setTimeout(() => refuse(why), ANSWER_MS);
      }
    }

    function abort(): void {
      const leave = () => client.send({ type: "Unqueue" });
      if (!leave()) client.next("Welcome").then(leave, () => {});
      reject(signal?.reason);
    }

    signal?.throwIfAborted();
    if (!client.send({ type: "QueueFor", game, mode })) throw offline();
    const late = { reason: "timeout", detail: "No place in the queue came in answer to QueueFor." };
    timer = setTimeout(() => refuse(late), ANSWER_MS);
    signal?.addEventListener("abort", abort);
    stops.push(
      () => clearTimeout(timer),
      () => signal?.removeEventListener("abort", abort),
      client.on("Situation", follow),
      client.on("Entered", (room) => {
        if (room.arranged && room.game === game && room.room !== before) resolve(room);
      }),
      client.on(
        "Refused",
        (refused) => refused.command === commands.QueueFor.id && refuse(refused),
      ),
      client.on("Notice", (notice) => queued && NO_MATCH.includes(notice.reason) && refuse(notice)),
      client.on("Lost", (lost) => queued || refuse(lost)), // A place in the queue is held.
      client.on("Closed", refuse),
    );
    if (client.situation) follow(client.situation); // To ask for the same again brings no answer.
  });
  return match.finally(() => {
    for (const stop of stops) stop();
  });
}
