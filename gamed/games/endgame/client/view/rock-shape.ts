/** An asteroid of radius 1. Its relief is slight, since bodies meet it as a sphere. */

import { BufferAttribute, type BufferGeometry, IcosahedronGeometry, Vector3 } from "three";
import { colour } from "./palette";
import { anyDirection, hills, joined, painted, seeded } from "./shapes";

const CRATERS = 20;
/** Each asteroid has a look of its own, and none is a team's. */
const TINTS = [0xb9a48a, 0x9a9cb4, 0x86aaa2, 0xb197ae, 0xc4b79c, 0x9aa58a].map(colour);

export function rockShape(id: number, detail: number, stoneCount: number): BufferGeometry {
  const random = seeded(id);
  const tint = TINTS[id % TINTS.length] ?? colour(0);
  const craters = Array.from({ length: CRATERS }, () => ({
    middle: anyDirection(random),
    width: 0.13 + 0.27 * random() ** 2,
  }));

  function heightAt(way: Vector3): number {
    let height = 0.016 * hills(way, 4, id) + 0.012 * hills(way, 14, id);
    for (const { middle, width } of craters) {
      const out = way.distanceTo(middle) / width;
      if (out > 1.6) continue;
      height += width * (0.075 * Math.exp(-14 * (out - 1) ** 2) - 0.19 * Math.max(1 - out ** 3, 0));
    }
    return Math.min(Math.max(height, -0.06), 0.03);
  }

  const ground = painted(new IcosahedronGeometry(1, detail), tint);
  const places = ground.getAttribute("position");
  const colours = new BufferAttribute(new Float32Array(places.count * 3), 3);
  const [way, nudge] = [new Vector3(), new Vector3()];
  let facet = 0;
  for (let at = 0; at < places.count; at++) {
    way.fromBufferAttribute(places, at);
    // Nudged sideways, so that the facets are not all alike.
    nudge.set(hills(way, 61, 1), hills(way, 67, 2), hills(way, 71, 3));
    way.addScaledVector(nudge, 0.022).normalize();
    const height = heightAt(way);
    if (at % 3 === 0) facet = 0.09 * random();
    const light = 0.8 + 5.5 * height + 0.09 * hills(way, 2.5, id + 9) + facet;
    colours.setXYZ(at, tint.r * light, tint.g * light, tint.b * (0.15 + 0.82 * light));
    places.setXYZ(at, ...way.multiplyScalar(1 + height).toArray());
  }
  ground.setAttribute("color", colours);

  // They give the ground a scale, and show a walker that they are moving.
  const stones = Array.from({ length: stoneCount }, () => {
    const place = anyDirection(random);
    place.multiplyScalar(1 + heightAt(place));
    const stone = new IcosahedronGeometry(0.007 + 0.024 * random() ** 3).scale(1.3, 0.8, 1);
    stone.lookAt(anyDirection(random)).translate(...place.toArray());
    return painted(stone, tint.clone().multiplyScalar(0.6 + 0.45 * random()));
  });
  const shape = joined(ground, ...stones);
  shape.computeVertexNormals();
  return shape;
}
