/** Where a site's WebSocket is, and what to say if it does not open. */

import type { Why } from "./refusal.js";

export function socketUrl(site: string): string {
  if (!/^(http|ws)s?:\/\//.test(site)) {
    throw new TypeError("The site's address must begin with http:// or https://.");
  }
  const { origin, pathname } = new URL(site);
  return `${origin.replace(/^http/, "ws")}${pathname.replace(/\/(ws)?$/, "")}/ws`;
}

/** `error` is the socket's, if it had one. That of `ws` gives the cause, and a browser's never. */
export function unreachable(url: string, error?: object): Why {
  let detail = `No gamed answers at ${url}`;
  if (error && !("message" in error)) detail += ", or its access.allowed_origins lacks this site";
  else if (error?.message) detail += `: ${error.message}`;
  return { reason: "unreachable", detail: `${detail}.` };
}
