/** The display that a big screen runs on. */

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";

const PAGE_MS = 8000;
const NARROW = matchMedia("(width < 860px)");

const narrow = signal(NARROW.matches);
export const fullScreen = signal(false);

NARROW.addEventListener("change", ({ matches }) => (narrow.value = matches));
document.addEventListener("fullscreenchange", () => {
  fullScreen.value = document.fullscreenElement !== null;
});

export function toggleFullScreen(): void {
  void (fullScreen.value
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen());
}

/** A browser offers this only over HTTPS or on localhost, and ends it when the tab is hidden. */
export function keepAwake(): void {
  const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => null);
  document.addEventListener("visibilitychange", ask);
  ask();
}

/** Nobody scrolls a projector, so a long list turns its own pages. A phone gets all of it. */
export function usePage<T>(items: T[], size: number): T[] {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, []);
  const first = (turns % Math.ceil(items.length / size)) * size;
  return narrow.value ? items : items.slice(first, first + size);
}
