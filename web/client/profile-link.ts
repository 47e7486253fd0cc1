/** A profile's own URL. */

import { signal } from "@preact/signals";
import { currentPath, ROOT } from "./root";

/** The name whose link opened this page, for as long as that profile is on show. */
export const linkedProfile = signal(nameIn(currentPath()));

export function profilePath(name: string): string {
  return `${ROOT}player/${encodeURIComponent(name)}`;
}

function nameIn(path: string): string {
  const name = /^player\/(.+?)\/?$/.exec(path)?.[1] ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name; // A percent sign that nobody escaped.
  }
}
