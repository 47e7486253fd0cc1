/** The server's rules of where furniture fits, foreseen for the preview. */

import type { Command, KindOfItem } from "../messages.gen";
import { distance, type Tile } from "../model/iso";
import { heightOf, type Item, sizeOf, specimen, tilesOf } from "../model/item";
import type { Room } from "../model/room";
import type { Cell } from "../model/terrain";

export const ITEMS_AT_ONCE = 256;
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

/** The least x and the least y that any of them has. */
export const cornerOf = (items: Tile[]): Tile => ({
  x: Math.min(...items.map(({ x }) => x)),
  y: Math.min(...items.map(({ y }) => y)),
});

export function boundsOf(items: Item[]): Area {
  const areas = items.map(footprint);
  const to_x = Math.max(...areas.map((area) => area.to_x));
  return { ...cornerOf(items), to_x, to_y: Math.max(...areas.map((area) => area.to_y)) };
}

/** Whether anything lies on it, but for those that are lifted with it. */
export function isCovered({ terrain }: Room, item: Item, lifted?: Set<number>): boolean {
  const covers = ({ id, layer }: Item) => layer > item.layer && !lifted?.has(id);
  return tilesOf(item).some(({ x, y }) => terrain.at(x, y)?.stack.some(covers));
}

export const everythingIn = ({ items, balls }: Room): Item[] => [
  ...items.values(),
  ...[...balls.values()].map(({ item }) => item),
];

/** The item as it would stand on top of what else is there. */
export function setDown(
  { terrain, avatars }: Room,
  item: Item,
  topOf = (cell: Cell) => cell.stack.at(-1),
): Ghost {
  const { walkable, loose } = item.kind;
  let [z, layer, fits] = [0, 0, true];
  for (const tile of tilesOf(item)) {
    const cell = terrain.at(tile.x, tile.y);
    const under = cell && topOf(cell);
    layer = Math.max(layer, under ? under.layer + 1 : 0);
    z = Math.max(z, under ? under.z + heightOf(under) : (cell?.floor ?? 0));
    if (!cell) fits = false;
    if (loose) continue;
    if (z > HIGHEST_STACK || (under && (!under.kind.stackable || under.layer + 1 === LAYERS)))
      fits = false;
    if (walkable) continue;
    const taken = [terrain.door, ...[...avatars.values()].map(({ glide }) => glide.target)];
    if (taken.some((other) => distance(other, tile) === 0)) fits = false;
  }
  return { item: { ...item, z, layer, glide: undefined }, fits };
}

/** The items as they would stand, on what is there and on one another, once some are lifted. */
export function setDownAll(room: Room, items: Item[], lifted?: Set<number>): Ghost[] {
  const tops = new Map<Cell | undefined, Item>();
  const topOf = (cell: Cell) => tops.get(cell) ?? cell.stack.findLast(({ id }) => !lifted?.has(id));
  const bottomUp = [...items].sort((one, other) => one.layer - other.layer);
  return bottomUp.map((item) => {
    const ghost = setDown(room, item, topOf);
    if (item.kind.loose) return ghost;
    for (const { x, y } of tilesOf(item)) tops.set(room.terrain.at(x, y), ghost.item);
    return ghost;
  });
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

export function placing(rows: Item[][], type: "Place" | "Cover"): Command[] {
  const rowsAtOnce = Math.floor(ITEMS_AT_ONCE / (rows[0]?.length ?? 1));
  return inBatches(rows, rowsAtOnce).flatMap((batch) => {
    const [first, last] = [batch[0]?.[0], batch.at(-1)?.at(-1)];
    if (!first || !last) return [];
    const { x, y, rotation, kind } = first;
    return { type, kind: kind.name, ...footprint(last), x, y, rotation };
  });
}

export function removing(items: Item[]): Command[] {
  const ids = items.map(({ id }) => id);
  return inBatches(ids, ITEMS_AT_ONCE).map((items) => ({ type: "Remove", items }));
}
