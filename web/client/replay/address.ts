/** A replay's URL. A private match needs its room's key. */

import { currentPath, ROOT } from "../root";

export interface ReplayAddress {
  match: string;
  key: string;
}

export function currentReplay(): ReplayAddress | null {
  const match = /^replay\/(\d+)\/?$/.exec(currentPath())?.[1];
  return match ? { match, key: new URLSearchParams(location.search).get("key") ?? "" } : null;
}

export function replayPath(match: number, key = ""): string {
  return `${ROOT}replay/${match}${keyQuery(key)}`;
}

export function keyQuery(key: string): string {
  return key && `?key=${encodeURIComponent(key)}`;
}
