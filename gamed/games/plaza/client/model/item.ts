/** Furniture, as the room holds it. */

import type { Furniture, KindOfItem } from "../messages.gen";
import type { Place, Tile } from "./iso";

export interface Item extends Omit<Furniture, "kind"> {
  kind: KindOfItem;
  /** The figure that a gate hands out. */
  kit: string;
  /** When a trigger's light goes out. */
  litUntil: number;
}

export const isBall = (item: Item) => item.kind.name === "football";
export const isTimer = (item: Item) => item.kind.name === "game_timer";
export const isCounter = (item: Item) => item.kind.name.startsWith("football_counter_");

/** The colour at the end of a goal's or a counter's name. */
export function colourOf({ kind }: Item): string {
  return kind.name.slice(kind.name.lastIndexOf("_") + 1);
}

function sizeOf({ kind, rotation }: Item): [number, number] {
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
