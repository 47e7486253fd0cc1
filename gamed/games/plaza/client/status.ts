/** What the panels show of a room. */

import { actionsFor } from "./input/aim";
import type { Action, Look } from "./messages.gen";
import { effectOf } from "./model/effects";
import { clockText, colourOf, type Item, isCounter, isTimer } from "./model/item";
import type { Avatar, Room } from "./model/room";

const ARENAS = ["icetag_field", "rollerskate_field", "bunnyrun_field"];

export interface Board {
  item: number;
  /** A counter's colour, or `time`. */
  name: string;
  reading: string;
  running: boolean;
  actions: Action[];
}

export interface Status {
  boards: Board[];
  football: boolean;
  tag: boolean;
  role?: "tagger" | "runner";
  look?: Look;
}

export function statusOf(room: Room, own: Avatar | undefined, now: number): Status {
  const items = [...room.items.values()];
  return {
    boards: items
      .filter((item) => isCounter(item) || isTimer(item))
      .map((item) => boardOf(room, item)),
    football: room.balls.size > 0,
    tag: items.some(({ kind }) => ARENAS.includes(kind.name)),
    role: own && roleOf(room, own, now),
    look: own?.look,
  };
}

function boardOf(room: Room, item: Item): Board {
  const timer = isTimer(item);
  return {
    item: item.id,
    name: timer ? "time" : colourOf(item),
    reading: timer ? clockText(item.state) : String(item.state),
    running: timer && room.timerRunning,
    actions: actionsFor(room, item),
  };
}

function roleOf({ terrain }: Room, { effect, glide }: Avatar, now: number): Status["role"] {
  const { tagger, skates } = effectOf(effect);
  if (tagger) return "tagger";
  // Those who run from the bunny have no effect to tell them by.
  const { x, y } = glide.at(now);
  const inMeadow = terrain.layerAt(Math.round(x), Math.round(y), "bunnyrun_field");
  return skates || inMeadow ? "runner" : undefined;
}
