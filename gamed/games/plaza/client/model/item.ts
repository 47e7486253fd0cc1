/** Furniture, as the room holds it. */

import type { Furniture, KindOfItem } from "../messages.gen";
import type { Glide } from "./glide";
import type { Place, Tile } from "./iso";
import { teamOf } from "./teams";

export interface Kind extends KindOfItem {
  /** A walk may end on it, and sits whoever takes it. */
  seat?: boolean;
}

export interface Item extends Omit<Furniture, "kind"> {
  kind: Kind;
  /** The figure that a gate hands out. */
  kit: string;
  /** When a rule's light goes out. */
  litUntil: number;
  /** Its way, once a rule has begun to move it. */
  glide?: Glide;
}

/** An item that is in no room, to be drawn. */
export function specimen(kind: KindOfItem, { x, y, z }: Place, rotation: number): Item {
  return { id: 0, kind, x, y, z, layer: 0, rotation, state: 0, kit: "", litUntil: 0 };
}

/** Where it is drawn, which trails where it is while a rule moves it. */
export const asSeen = (item: Item, now: number): Item =>
  item.glide ? { ...item, ...item.glide.at(now) } : item;

/** A kind's name, without the colour that it may end in. */
export const familyOf = ({ name }: KindOfItem) => name.replace(/_(red|green|blue|yellow)$/, "");

const isOpen = ({ kind, state }: Item) => kind.opens && state !== 0;

export const isWalkable = (item: Item) => item.kind.walkable || isOpen(item);
export const heightOf = (item: Item) => (isOpen(item) ? 0 : item.kind.height);
export const isTeamGate = (item: Item) =>
  /^(banzai|freeze|football_team)_gate_/.test(item.kind.name);
/** Whether a room with these `kinds` of furniture has a side of the Cup for `team`. */
export const playsCup = (kinds: ReadonlySet<string>, team?: string) =>
  kinds.has(`football_team_gate_${team}`);
export const isTimer = (item: Item) => item.kind.name === "game_timer";
export const isCounter = (item: Item) => item.kind.name.startsWith("football_counter_");

/** The colour at the end of a kind's name. */
export function colourOf({ kind }: Item): string {
  return kind.name.slice(kind.name.lastIndexOf("_") + 1);
}

/** Who holds a Banzai tile, and how firmly: stage 2 is locked. */
export const holdOn = ({ state }: Item) => ({
  team: teamOf(Math.floor(state / 3)),
  stage: state % 3,
});

export function lockedBy(item: Item): string | undefined {
  const { team, stage } = holdOn(item);
  return item.kind.name === "banzai_tile" && stage === 2 ? team : undefined;
}

export function sizeOf({ kind, rotation }: Item): [number, number] {
  return rotation % 4 === 2 ? [kind.depth, kind.width] : [kind.width, kind.depth];
}

export function tilesOf(item: Item): Tile[] {
  const [across, down] = sizeOf(item);
  return Array.from({ length: across * down }, (_, index) => ({
    x: item.x + (index % across),
    y: item.y + Math.floor(index / across),
  }));
}

export function centreOf(item: Item): Place {
  const [across, down] = sizeOf(item);
  return { x: item.x + (across - 1) / 2, y: item.y + (down - 1) / 2, z: item.z };
}

export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
