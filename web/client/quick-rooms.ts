/** The rooms that one button opens. */

import type { Game } from "./api";
import { asPlayer } from "./login";
import { awaited, openRoom } from "./navigation";

const listed = (options: Record<string, string>) =>
  Object.entries(options).map(([name, value]) => ({ name, value }));

export function playBots({ name, bots, bots_options }: Game): void {
  const options = listed(bots_options);
  asPlayer(() => {
    if (!awaited.value) openRoom({ type: "Open", game: name, options, private: false, bots });
  });
}

export function openPreset(game: string, preset: Record<string, string>): void {
  const options = listed(preset);
  asPlayer(() => {
    if (!awaited.value) openRoom({ type: "Open", game, options, private: true, bots: 0 });
  });
}
