/** Endgame in the browser. */

import type { Host } from "@gamed/game";
import { render } from "preact";
import { Director } from "./director";
import { Match } from "./model/match";
import { Page } from "./ui/page";
import { Rosters } from "./ui/teams";
import "./styles/index.css";

export function mount(element: HTMLElement, host: Host): () => void {
  const match = new Match(host);
  const director = new Director(match, element);
  const roster = host.replaceRoster();
  render(<Page director={director} />, element);
  render(<Rosters match={match} />, roster);

  return () => {
    director.stop();
    render(null, element);
    render(null, roster);
  };
}
