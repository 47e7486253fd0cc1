/** Runs in each seat ahead of the shell: gives it its player, and tells the page of its errors. */

import { Stored } from "../stored";
import { channel, type FromSeat, type ToSeats } from "./channel";

const seat = location.pathname.split("/")[2] ?? "";

// The shell finds its key under its own path, and gamed/ctl/dev/table.py has made that player.
new Stored("sessionStorage", `key/seat/${seat}`).value = `dev-${seat}`;
new Stored("sessionStorage", `token/seat/${seat}`).value = "";

function tell(trace: string): void {
  const short = trace.replaceAll(`${location.origin}/seat/${seat}/`, "");
  channel.postMessage({ seat, trace: short } satisfies FromSeat);
}

/** Only some browsers begin a stack with its message, and a syntax error has no stack. */
function traceOf(error: unknown, place = ""): string {
  const stack = (error instanceof Error && error.stack) || "";
  const frames = stack.replace(String(error), "").replace(/^\n/, "");
  return `${error}\n${frames || place}`.trim();
}

addEventListener("error", ({ error, message, filename, lineno, colno }) =>
  tell(traceOf(error ?? message, `    at ${filename}:${lineno}:${colno}`)),
);
addEventListener("unhandledrejection", ({ reason }) => tell(traceOf(reason)));

// The shell catches what a game's module throws as it loads, and only logs it.
const logError = console.error;
console.error = (...parts) =>
  parts[0] instanceof Error ? reportError(parts[0]) : logError(...parts);

channel.onmessage = ({ data }: MessageEvent<ToSeats | FromSeat>) => {
  if (data === "reload") location.reload();
  if (data === "reconnect") dispatchEvent(new Event("online"));
};
tell("");
