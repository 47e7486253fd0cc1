/** The page's connection, with its state as signals. */

import { signal } from "@preact/signals";
import type { Bytes } from "./codec";
import { lacks } from "./device";
import { Connection, NO_OUTAGE } from "./library/connection";
import type { Command } from "./messages.gen";
import { ROOT } from "./root";

export const SOCKET_URL = `${location.origin.replace(/^http/, "ws")}${ROOT}ws`;
/** What the page sends by itself, and so sends later if the lobby is out. */
const ROUTINE = /^(Browse|FollowChat|ReadThread|Lack|WantReadyChecks)/;

export const online = signal(false);
export const loss = signal("");
export const outage = signal(NO_OUTAGE);

export const connection = new Connection(SOCKET_URL, changed);
export const { listen } = connection;

const postponed = new Map<string, Command>();

export function send(command: Command): void {
  if (connection.outage.lobby && ROUTINE.test(command.type)) {
    postponed.set(JSON.stringify(command, ["type", "channel", "formed", "player"]), command);
  } else connection.send(command);
}

export function sendToGame(payload: Bytes): void {
  if (connection.online) connection.transmit(payload);
}

function changed(): void {
  if (connection.online && !online.value) {
    send({ type: "WantReadyChecks" }); // Before any listener can join a queue.
    if (lacks().length) send({ type: "Lack", needs: lacks() });
  }
  outage.value = connection.outage;
  online.value = connection.online;
  loss.value = connection.loss;
  if (connection.outage.lobby) return;
  if (connection.online) postponed.forEach(send);
  postponed.clear();
}
