/** Loads the page again when the server has a newer client. The tab's token keeps its seat. */

import { get } from "./api";
import { Stored } from "./stored";

const loaded = document.querySelector<HTMLMetaElement>("meta[name=version]")?.content;
/** From a reload until the next welcome. So a cache that holds the old page causes no loop. */
const reloaded = new Stored("sessionStorage", "reloaded");

/** Says whether the page is going. */
export function reloadOnce(): boolean {
  if (reloaded.value) return false;
  reloaded.value = "yes";
  // A browser that stores nothing would forget the player, and that it has reloaded.
  if (reloaded.lasts) location.reload();
  return reloaded.lasts;
}

/** For each welcome. */
export async function checkVersion(): Promise<void> {
  if (reloaded.value) {
    reloaded.value = "";
    return;
  }
  const served = await get<{ version: string }>("client").catch(() => null);
  if (served && served.version !== loaded) reloadOnce();
}
