/** The server's rules of where furniture fits, foreseen for the preview. */

import type { Command, KindOfItem } from "../messages.gen";
import { distance, type Tile } from "../model/iso";
import { heightOf, type Item, sizeOf, specimen, tilesOf } from "../model/item";
import type { Room } from "../model/room";

const ITEMS_AT_ONCE = 256;
const LAYERS = 16;
const HIGHEST_STACK = 160;

/** Its first and last tiles. */
export interface Area extends Tile {
  to_x: number;
  to_y: number;
}

export interface Ghost {
  item: Item;
  fits: boolean;
}

export function areaOf(one: Tile, other: Tile): Area {
  const [x, to_x] = [Math.min(one.x, other.x), Math.max(one.x, other.x)];
  return { x, to_x, y: Math.min(one.y, other.y), to_y: Math.max(one.y, other.y) };
}

export const isWithin = ({ x, y }: Tile, area: Area) =>
  x >= area.x && x <= area.to_x && y >= area.y && y <= area.to_y;

export function footprint(item: Item): Area {
  const [across, down] = sizeOf(item);
  return { x: item.x, y: item.y, to_x: item.x + across - 1, to_y: item.y + down - 1 };
}

export function isCovered({ terrain }: Room, item: Item): boolean {
  return !item.kind.loose && tilesOf(item).some((tile) => terrain.topAt(tile) !== item);
}

export const everythingIn = ({ items, balls }: Room): Item[] => [
  ...items.values(),
  ...[...balls.values()].map(({ item }) => item),
];

/** The item as it would stand on top of what else is there. */
export function setDown({ terrain, avatars }: Room, item: Item): Ghost {
  const { walkable, loose } = item.kind;
  let [z, fits] = [0, true];
  for (const tile of tilesOf(item)) {
    const cell = terrain.at(tile.x, tile.y);
    const under = cell?.stack.findLast(({ id }) => id !== item.id);
    z = Math.max(z, under ? under.z + heightOf(under) : (cell?.floor ?? 0));
    if (!cell) fits = false;
    if (loose) continue;
    if (z > HIGHEST_STACK || (under && (!under.kind.stackable || under.layer + 1 === LAYERS)))
      fits = false;
    if (walkable) continue;
    const taken = [terrain.door, ...[...avatars.values()].map(({ glide }) => glide.target)];
    if (taken.some((other) => distance(other, tile) === 0)) fits = false;
  }
  return { item: { ...item, z, glide: undefined }, fits };
}

/** Copies side by side from the first corner on: at least one, and no more than the area holds. */
export function fill(kind: KindOfItem, rotation: number, area: Area): Item[][] {
  const [across, down] = sizeOf(specimen(kind, { ...area, z: 0 }, rotation));
  const count = (from: number, to: number, size: number) => ({
    length: Math.max(1, Math.floor((to - from + 1) / size)),
  });
  return Array.from(count(area.y, area.to_y, down), (_, row) =>
    Array.from(count(area.x, area.to_x, across), (_, column) =>
      specimen(kind, { x: area.x + column * across, y: area.y + row * down, z: 0 }, rotation),
    ),
  );
}

function inBatches<One>(all: One[], size: number): One[][] {
  const length = Math.ceil(all.length / size);
  return Array.from({ length }, (_, batch) => all.slice(batch * size, (batch + 1) * size));
}

export function placing(rows: Item[][]): Command[] {
  const rowsAtOnce = Math.floor(ITEMS_AT_ONCE / (rows[0]?.length ?? 1));
  return inBatches(rows, rowsAtOnce).flatMap((batch) => {
    const [first, last] = [batch[0]?.[0], batch.at(-1)?.at(-1)];
    if (!first || !last) return [];
    const { x, y, rotation, kind } = first;
    return { type: "Place", kind: kind.name, ...footprint(last), x, y, rotation };
  });
}

export function removing(items: Item[]): Command[] {
  const ids = items.map(({ id }) => id);
  return inBatches(ids, ITEMS_AT_ONCE).map((items) => ({ type: "Remove", items }));
}
