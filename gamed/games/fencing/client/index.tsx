/** Fencing in the browser. */

import type { Host } from "@gamed/game";
import { render } from "preact";
import { Solver } from "./input/solver";
import { Match } from "./model/match";
import { soundFor } from "./sounds";
import { Page } from "./ui/page";
import { Rosters } from "./ui/rosters";
import "./styles/index.css";

const TICK_MS = 100;

export const themed = true;

export function mount(element: HTMLElement, host: Host): () => void {
  const match = new Match(host);
  const solver = new Solver(match);
  const roster = host.replaceRoster();
  const ticker = setInterval(() => match.tick(), TICK_MS);
  const silence = soundFor(match);
  const bookmark = () => solver.bookmark();
  document.addEventListener("visibilitychange", bookmark);
  render(<Page solver={solver} />, element);
  render(<Rosters match={match} />, roster);

  return () => {
    clearInterval(ticker);
    silence();
    bookmark();
    document.removeEventListener("visibilitychange", bookmark);
    render(null, element);
    render(null, roster);
  };
}
