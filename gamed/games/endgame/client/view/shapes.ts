/** Tools for building models out of painted pieces. */

import { BufferAttribute, type BufferGeometry, type Color, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/** Numbers from 0 to 1, so that everyone sees the same scenery. */
export function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return (Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32;
  };
}

export function anyDirection(random: () => number = Math.random): Vector3 {
  return new Vector3().setFromSphericalCoords(
    1,
    Math.acos(2 * random() - 1),
    2 * Math.PI * random(),
  );
}

/** Smooth hills from about -1 to 1, the same wherever it is asked. */
export function hills({ x, y, z }: Vector3, frequency: number, phase: number): number {
  const wave = (a: number, b: number, skew: number) =>
    Math.sin(a * frequency * skew + phase * skew + 1.4 * Math.sin(b * frequency + phase));
  return (wave(x, y, 1) + wave(y, z, 1.21) + wave(z, x, 0.83)) / 2.4;
}

/** A piece in one colour, ready to be joined to others. */
export function painted(piece: BufferGeometry, { r, g, b }: Color): BufferGeometry {
  const geometry = piece.index ? piece.toNonIndexed() : piece;
  const colours = new Float32Array(geometry.getAttribute("position").count * 3);
  for (let at = 0; at < colours.length; at += 3) colours.set([r, g, b], at);
  return geometry.deleteAttribute("uv").setAttribute("color", new BufferAttribute(colours, 3));
}

/** One geometry is one draw call. */
export const joined = (...pieces: BufferGeometry[]) => mergeGeometries(pieces);
