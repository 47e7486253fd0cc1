/** The light or dark theme. It follows the system's until the player chooses. */

import { computed, effect, signal } from "@preact/signals";
import { Stored } from "./stored";

const PREFERS_LIGHT = matchMedia("(prefers-color-scheme: light)");

const storedTheme = new Stored("localStorage", "theme");
const chosen = signal(storedTheme.value);
const systemIsLight = signal(PREFERS_LIGHT.matches);

export const light = computed(() =>
  chosen.value ? chosen.value === "light" : systemIsLight.value,
);
/** Whether the game on show has only a dark look, which the page around it then keeps too. */
export const darkOnly = signal(false);

export function toggleTheme(): void {
  chosen.value = storedTheme.value = light.value ? "dark" : "light";
}

PREFERS_LIGHT.addEventListener("change", ({ matches }) => (systemIsLight.value = matches));
addEventListener("storage", () => (chosen.value = storedTheme.value));

effect(() => {
  document.documentElement.style.colorScheme = light.value && !darkOnly.value ? "light" : "dark";
  const { backgroundColor } = getComputedStyle(document.body);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", backgroundColor);
});
