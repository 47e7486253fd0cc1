/** How the cursor behaves. The browser keeps these choices. */

import { Stored } from "@gamed/stored";
import { signal } from "@preact/signals";

function setting(name: string) {
  const stored = new Stored("localStorage", `fencing.${name}`);
  const on = signal(stored.value !== "off");
  function set(value: boolean) {
    on.value = value;
    stored.value = value ? "on" : "off";
  }
  return { on, set };
}

export const skipping = setting("skip");
export const advancing = setting("advance");

/** Whether the solver has been seen to, although the cursor skips. It lasts as long as the page. */
export const typesWholeWords = signal(false);
