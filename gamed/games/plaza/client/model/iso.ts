/** The isometric projection. A tile's centre has whole coordinates; `z` is in quarter units. */

export interface Tile {
  x: number;
  y: number;
}

export interface Place extends Tile {
  z: number;
}

/** In the room's picture, where a tile is 64 by 32. */
export type Point = readonly [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const HALF_WIDTH = 32;
export const HALF_HEIGHT = 16;
export const QUARTER = 6;

export function project(x: number, y: number, z = 0): Point {
  return [(x - y) * HALF_WIDTH, (x + y) * HALF_HEIGHT - z * QUARTER];
}

export function pointOf({ x, y, z }: Place): Point {
  return project(x, y, z);
}

/** The tile that would be under a point, were it at height `z`. */
export function tileUnder([left, top]: Point, z: number): Tile {
  const across = left / HALF_WIDTH;
  const down = (top + z * QUARTER) / HALF_HEIGHT;
  return { x: Math.round((down + across) / 2), y: Math.round((down - across) / 2) };
}

/** In steps on an open floor. */
export function distance(one: Tile, other: Tile): number {
  return Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y));
}

export function around(reach: number, above: number, below: number): Box {
  return { left: -reach, top: -above, right: reach, bottom: below };
}

/** Whether a box, placed at a point, reaches into another. */
export function overlaps(box: Box, [x, y]: Point, other: Box): boolean {
  return (
    x + box.right >= other.left &&
    x + box.left <= other.right &&
    y + box.bottom >= other.top &&
    y + box.top <= other.bottom
  );
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function middleOf({ left, top, right, bottom }: Box): Point {
  return [(left + right) / 2, (top + bottom) / 2];
}

export function union(box: Box, other = box): Box {
  return {
    left: Math.min(box.left, other.left),
    top: Math.min(box.top, other.top),
    right: Math.max(box.right, other.right),
    bottom: Math.max(box.bottom, other.bottom),
  };
}

/** Directions run 0-7, clockwise from -y. */
export function ahead({ x, y }: Tile, direction: number, steps = 1): Tile {
  const angle = (direction * Math.PI) / 4;
  return { x: x + Math.round(Math.sin(angle)) * steps, y: y - Math.round(Math.cos(angle)) * steps };
}

/** The direction from one tile to the next. */
export function towards(from: Tile, to: Tile): number {
  return (Math.round((Math.atan2(to.x - from.x, from.y - to.y) * 4) / Math.PI) + 8) % 8;
}

export const neighbours = (tile: Tile) => Array.from({ length: 8 }, (_, way) => ahead(tile, way));

export function nearest<One extends Tile>(from: Tile, tiles: readonly One[]): One | undefined {
  const away = ({ x, y }: Tile) => Math.hypot(x - from.x, y - from.y);
  return tiles.toSorted((one, other) => away(one) - away(other))[0];
}
