/** How the catalogue is laid out, and what it calls things. */

import type { KindOfItem } from "../messages.gen";
import { familyOf } from "../model/item";
import { capital } from "../model/teams";

/** A kind goes on the first shelf that takes it. */
const SHELVES = {
  Football: /^(football|turf)/,
  Tag: /^(icetag|rollerskate|bunnyrun)/,
  Banzai: /^banzai/,
  Freeze: /^freeze/,
  Scores: /^(game_timer|team_score)/,
  WIRED: /^(wired|switch|door|light_tile|plate|spinner|finish)/,
  Seats: /^(bench|chair|stool|armchair|sofa|deckchair|log)$/,
  Indoors: /(table|bar|bookshelf|piano|jukebox|speaker|dance_tile|rug)$/,
  Scenery: /./,
};

export const SHELF_NAMES = Object.keys(SHELVES);

export const shelfOf = ({ name }: KindOfItem) =>
  Object.entries(SHELVES).find(([, takes]) => takes.test(name))?.[0];

const ENTRIES: Record<string, [title: string, hint?: string]> = {
  football: ["Ball", "It kicks off from where you put it."],
  football_goal: ["goal", "Turn its mouth towards the pitch."],
  football_counter: ["counter", "It counts the balls in goals of its colour."],
  football_gate: ["Kit gate", "Select it to choose the kit that it lends."],
  football_team_gate: ["Cup gate", "It joins the team, which shoots at goals of its colour."],
  football_spot: ["kickoff spot", "The team lines up on these. Put them in the half it defends."],
  icetag_field: ["Ice rink"],
  icetag_pole: ["Ice pole"],
  rollerskate_field: ["Roller rink"],
  rollerskate_pole: ["Roller pole"],
  bunnyrun_field: ["Meadow"],
  bunnyrun_pole: ["Bunny pole"],
  banzai_tile: ["Banzai tile", "A match also needs gates and a timer."],
  banzai_gate: ["Banzai gate", "Stepping on it joins the team."],
  banzai_puck: ["Puck"],
  banzai_teleport: ["Teleport", "It sends people to another one, at random."],
  freeze_tile: ["Freeze tile", "A match also needs gates and a timer."],
  freeze_block: ["Ice block", "It may hide an upgrade."],
  freeze_gate: ["Freeze gate", "Stepping on it joins the team."],
  freeze_exit: ["Exit", "Players with no lives left are sent here."],
  game_timer: ["Timer", "It starts and ends matches."],
  team_score: ["team score"],
  wired_rule: ["Rule", "It holds a trigger, conditions and effects."],
  switch: ["Switch", "Anyone can press it, which can set a rule off."],
  door: ["Door", "A rule can open and shut it."],
  light_tile: ["Light", "A rule can turn it on and off."],
  plate: ["Plate", "Stepping on it can set a rule off."],
  bar: ["Bar", "Drag to make a long one."],
  dance_tile: ["Dance floor", "Its lights spread from the middle."],
  water_tile: ["Water", "It is shallow enough to wade in."],
  fir: ["Fir tree"],
  spinner: ["Spinner", "A hazard for rules to move about."],
};

export function titleOf(kind: KindOfItem): string {
  const family = familyOf(kind);
  const title = ENTRIES[family]?.[0] ?? family.replaceAll("_", " ");
  return capital(`${kind.name.slice(family.length + 1)} ${title}`.trim());
}

export const hintOf = (kind: KindOfItem) => ENTRIES[familyOf(kind)]?.[1] ?? "";
