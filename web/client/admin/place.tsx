/** Where in the console one is. Each tab, report and player has a URL of its own. */

import { signal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { currentPath, ROOT } from "../root";
import { refresh } from "./server";

type Query = Record<string, string | number | undefined>;

function read() {
  const [, tab, item] = currentPath().split("/");
  const query: Record<string, string | undefined> = Object.fromEntries(
    new URLSearchParams(location.search),
  );
  return { tab: tab || "reports", item, query };
}

export const place = signal(read());

export function pathTo(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, `${value}`]] : []));
  return `${ROOT}admin/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function playerPath(name: string): string {
  return pathTo("players", { name });
}

export function go(path: string, replace = false): void {
  history[replace ? "replaceState" : "pushState"](null, "", path);
  place.value = read();
  if (!replace) scrollTo(0, 0);
}

export function Link({ to, ...rest }: { to: string } & ComponentProps<"a">) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (to === location.pathname + location.search) refresh();
    else go(to);
  }
  return <a {...(rest as object)} href={to} onClick={follow} />;
}

addEventListener("popstate", () => (place.value = read()));
