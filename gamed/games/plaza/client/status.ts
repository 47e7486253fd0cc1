/** What the panels show of a room. */

import { actionsFor } from "./input/aim";
import { snowballsInHand } from "./input/throwing";
import type { Action, Fighter, Look, Play } from "./messages.gen";
import { effectOf } from "./model/effects";
import { clockText, colourOf, type Item, isCounter, isTeamGate, isTimer } from "./model/item";
import type { Avatar, Room } from "./model/room";
import { RIVALS } from "./model/teams";

export interface Board {
  item: number;
  /** A counter's colour, or `time`. */
  name: string;
  reading: string;
  running: boolean;
  actions: Action[];
}

export interface Gate {
  team: string;
  members: number;
}

export interface Status {
  boards: Board[];
  /** The names of the kinds of furniture in the room. */
  kinds: ReadonlySet<string>;
  play: Play;
  gates: Gate[];
  /** The rest is about the player. */
  team?: string;
  fighter?: Fighter & { inHand: number };
  role?: "tagger" | "runner";
  look?: Look;
}

export function statusOf(room: Room, own: Avatar | undefined, now: number): Status {
  const { standing, kinds } = room.terrain;
  const gated = new Set(standing.filter(isTeamGate).map(colourOf));
  const teams = [...room.avatars.values()].map(({ team }) => team);
  const fighter = own && room.fighter(own.seat);
  return {
    boards: standing
      .filter((item) => isCounter(item) || isTimer(item))
      .sort((one, other) => one.id - other.id)
      .map((item) => boardOf(room, item)),
    kinds: new Set([...kinds, ...[...room.balls.values()].map(({ item }) => item.kind.name)]),
    play: room.play,
    gates: RIVALS.filter((team) => gated.has(team)).map((team) => {
      return { team, members: teams.filter((other) => other === team).length };
    }),
    team: own?.team,
    fighter: fighter && { ...fighter, inHand: snowballsInHand(room, own) },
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
    running: timer && room.play.phase === "running",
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
