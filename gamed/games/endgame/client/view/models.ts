/** Pilots, blasters and pickups. A pilot fits a sphere of radius 1, and faces along +z. */

import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  OctahedronGeometry,
  Shape,
  SphereGeometry,
} from "three";
import type { PickupKind } from "../messages.gen";
import { colour, DARK, GOLD, GREEN, teamColour, WHITE } from "./palette";
import { joined, painted } from "./shapes";

const STEEL = colour(0x7f89b8);

const ball = (radius: number) =>
  new SphereGeometry(radius, ...(radius < 0.25 ? [10, 7] : [22, 14]));
const limb = (radius: number, length: number) => new CapsuleGeometry(radius, length, 3, 10);
const tube = (front: number, back: number, length: number) =>
  new CylinderGeometry(front, back, length, 8).rotateX(Math.PI / 2);

/** The crest is the team's emblem: a triangle for Red, and a diamond for Blu. */
export function suit(team: number): BufferGeometry {
  const paint = teamColour(team);
  const crest = team ? new OctahedronGeometry(0.24) : new ConeGeometry(0.24, 0.4, 4);
  const sides = [-1, 1].flatMap((side) => [
    painted(ball(0.19).translate(0.42 * side, 0.1, 0), WHITE),
    painted(
      limb(0.12, 0.36)
        .rotateX(-0.9)
        .translate(0.44 * side, -0.1, 0.2),
      paint,
    ),
    painted(limb(0.17, 0.44).translate(0.19 * side, -0.05, -0.44), WHITE),
    painted(new ConeGeometry(0.17, 0.26, 8).translate(0.19 * side, -0.44, -0.44), DARK),
  ]);
  return joined(
    painted(limb(0.38, 0.24).translate(0, -0.12, 0), paint),
    painted(new CylinderGeometry(0.39, 0.38, 0.1, 10).translate(0, -0.34, 0), DARK),
    painted(ball(0.4).translate(0, 0.54, 0), WHITE),
    painted(ball(0.3).scale(1.08, 0.76, 0.86).translate(0, 0.54, 0.22), DARK),
    painted(ball(0.05).scale(1.6, 1, 1).translate(0.12, 0.63, 0.42), WHITE),
    painted(crest.translate(0, 1.1, 0), paint),
    ...sides,
  );
}

/** It hangs from its hip. */
export function leg(team: number): BufferGeometry {
  return joined(
    painted(limb(0.15, 0.26).translate(0, -0.2, 0), teamColour(team)),
    painted(ball(0.17).scale(1, 0.7, 1.4).translate(0, -0.43, 0.05), WHITE),
  );
}

export function blaster(team: number): BufferGeometry {
  const paint = teamColour(team);
  const coils = [0.42, 0.51, 0.6].map((z) =>
    painted(tube(0.085, 0.085, 0.04).translate(0, 0, z), paint),
  );
  const shape = joined(
    painted(tube(0.11, 0.13, 0.42).translate(0, 0, 0.1), WHITE),
    painted(tube(0.06, 0.11, 0.07).translate(0, 0, 0.345), STEEL),
    painted(tube(0.13, 0.07, 0.1).translate(0, 0, -0.16), STEEL),
    painted(tube(0.132, 0.136, 0.09).translate(0, 0, 0.02), paint),
    painted(tube(0.05, 0.05, 0.5).translate(0, 0, 0.5), DARK),
    painted(tube(0.09, 0.06, 0.1).translate(0, 0, 0.74), WHITE),
    painted(new BoxGeometry(0.03, 0.06, 0.24).translate(0, 0.13, 0.16), DARK),
    painted(new BoxGeometry(0.11, 0.34, 0.14).rotateX(0.3).translate(0, -0.22, -0.04), DARK),
    ...coils,
  );
  shape.computeVertexNormals();
  return shape;
}

export const PICKUP_SHAPES: Record<PickupKind, () => BufferGeometry> = {
  box() {
    const booleits = [-0.6, 0, 0.6].map((x) =>
      painted(limb(0.22, 0.7).translate(x, 0.8, 0), WHITE),
    );
    const straps = [-0.75, 0.75].map((x) =>
      painted(new BoxGeometry(0.25, 1.5, 1.5).translate(x, 0, 0), DARK),
    );
    return joined(painted(new BoxGeometry(2.3, 1.4, 1.4), GOLD), ...straps, ...booleits);
  },
  life() {
    const heart = new Shape()
      .moveTo(0, -1.3)
      .bezierCurveTo(-2.6, 0.5, -0.8, 1.9, 0, 0.7)
      .bezierCurveTo(0.8, 1.9, 2.6, 0.5, 0, -1.3);
    const solid = new ExtrudeGeometry(heart, { depth: 0.4, bevelSize: 0.25, curveSegments: 8 });
    return painted(solid.center(), GREEN);
  },
};
