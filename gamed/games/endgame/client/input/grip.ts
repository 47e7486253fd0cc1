/** Whether the game has the player's hands, or they are free for its cards and the page around it. */

import { computed, signal } from "@preact/signals";
import { guided } from "../model/preferences";
import { device } from "./device";
import type { Mouse } from "./mouse";

export class Grip {
  private readonly taken = signal(false);
  readonly held = computed(
    () => this.mouse.locked.value || (this.taken.value && device.value !== "keyboard"),
  );

  constructor(private readonly mouse: Mouse) {}

  take(): void {
    (document.activeElement as HTMLElement | null)?.blur();
    if (device.value === "keyboard") {
      void this.mouse.lock();
      return;
    }
    this.taken.value = true;
    guided.value = 1;
  }

  release(): void {
    this.taken.value = false;
    this.mouse.unlock();
  }
}
