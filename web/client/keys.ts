/**
 * The keys that this browser holds. A new tab plays as the browser's own player, and each tab then
 * keeps to its key, whatever the others do.
 */

import { ROOT } from "./root";
import { Stored } from "./stored";

/** Two servers under one origin each have their own players. */
export const SERVER = ROOT.slice(0, -1);

const COOKIE_MS = 5000;

const browserKey = new Stored("localStorage", `key${SERVER}`);
const tabKey = new Stored("sessionStorage", `key${SERVER}`);

/** Requests about the cookie go one at a time, so that the last one counts. */
let cookieQueue = Promise.resolve("");

/** That of this tab's player, or empty. */
export function currentKey(): string {
  return tabKey.value;
}

/** For a page that has just loaded. Says whether there is a key. */
export function pickKey(): boolean {
  tabKey.value ||= browserKey.value;
  return tabKey.value !== "";
}

/** Where this tab played as the browser's own player, a key that is `replacing` becomes that. */
export function adoptKey(key: string, replacing = false): void {
  if (!browserKey.value || (replacing && browserKey.value === tabKey.value)) browserKey.value = key;
  tabKey.value = key;
}

/** This tab's key is void. */
export function dropKey(): void {
  if (browserKey.value === tabKey.value) {
    browserKey.value = "";
    askCookie("keep");
  }
  tabKey.value = "";
}

/** Has the server keep a spare in a cookie, which outlasts Safari's wiping of storage. */
export function renewSpareKey(): void {
  if (browserKey.value === tabKey.value) askCookie("keep", tabKey.value);
}

/** Empty if there is none. */
export function recallSpareKey(): Promise<string> {
  return askCookie("recall");
}

function askCookie(route: "keep" | "recall", body = ""): Promise<string> {
  cookieQueue = cookieQueue
    .then(async () => {
      const response = await fetch(`${ROOT}browser/${route}`, {
        method: "POST",
        body,
        // Under the page's own policy, some browsers would not say which origin asks.
        referrerPolicy: "strict-origin",
        signal: AbortSignal.timeout(COOKIE_MS),
      });
      return (await response.json()).key ?? "";
    })
    .catch(() => "");
  return cookieQueue;
}
