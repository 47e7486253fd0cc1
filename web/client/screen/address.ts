/** A big screen's URL: `/tournament/ID/screen?key=KEY&team=ID&delay=SECONDS`. */

import { currentPath } from "../root";

const LONGEST_DELAY_SECONDS = 900; // It is held in the page's memory.

export interface ScreenAddress {
  tournament: number;
  key: string;
  team: number;
  delaySeconds: number;
}

export function currentScreen(): ScreenAddress {
  const query = new URLSearchParams(location.search);
  const number = (name: string) => Number(/^\d{1,9}/.exec(query.get(name) ?? "") ?? 0);
  return {
    tournament: Number(currentPath().split("/")[1]),
    key: query.get("key") ?? "",
    team: number("team"),
    delaySeconds: Math.min(number("delay"), LONGEST_DELAY_SECONDS),
  };
}
