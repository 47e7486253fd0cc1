/** Vectors as values. The sums are ordered as in `rules/vector.py`, so both round alike. */

export type Vector = Readonly<{ x: number; y: number; z: number }>;

export const TINY = 1e-9;
export const ZERO = vector(0, 0, 0);

export function vector(x: number, y: number, z: number): Vector {
  return { x, y, z };
}

export const add = (a: Vector, b: Vector) => vector(a.x + b.x, a.y + b.y, a.z + b.z);
export const sub = (a: Vector, b: Vector) => vector(a.x - b.x, a.y - b.y, a.z - b.z);
export const scaled = (a: Vector, by: number) => vector(a.x * by, a.y * by, a.z * by);
export const moved = (a: Vector, way: Vector, by: number) => add(a, scaled(way, by));
export const between = (a: Vector, b: Vector, share: number) => moved(a, sub(b, a), share);
export const dot = (a: Vector, b: Vector) => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (a: Vector) => Math.sqrt(dot(a, a));

export function cross(a: Vector, b: Vector): Vector {
  return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/** A vector with no direction stays zero. */
export function unit(a: Vector): Vector {
  const size = length(a);
  return size > TINY ? scaled(a, 1 / size) : ZERO;
}

/** The level direction nearest to `aim`. Straight up or down, any one will do. */
export function alongSurface(aim: Vector, up: Vector): Vector {
  const level = moved(aim, up, -dot(aim, up));
  if (dot(level, level) >= TINY) return unit(level);
  const sizes = [up.x, up.y, up.z].map(Math.abs);
  const least = sizes.indexOf(Math.min(...sizes));
  return unit(cross(up, vector(+(least === 0), +(least === 1), +(least === 2))));
}

/** The share of `motion` after which `offset` is first within `reach` of the origin, or Infinity. */
export function contactTime(offset: Vector, motion: Vector, reach: number): number {
  const gap = dot(offset, offset) - reach * reach;
  if (gap < 0) return 0;
  const closing = -dot(offset, motion);
  const square = closing * closing - dot(motion, motion) * gap;
  if (closing <= 0 || square < 0) return Infinity;
  const time = gap / Math.max(closing + Math.sqrt(square), TINY);
  return time <= 1 ? time : Infinity;
}
