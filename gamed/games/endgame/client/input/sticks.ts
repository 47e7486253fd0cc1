/** What the tilt of a stick means, on glass or on a gamepad. A full tilt has length 1. */

import { Key } from "../sim/world";

export interface Tilt {
  right: number;
  up: number;
}

const WALKS_FROM = 0.3;
const DIAGONAL_FROM = Math.sin(Math.PI / 8);
const DEAD_ZONE = 0.15;
const TURN_SPEED = 3; // Radians a second.
const CLIMB_SHARE = 0.75;

/** The keys for the nearest of eight ways. */
export function walkingKeys({ right, up }: Tilt): number {
  const size = Math.hypot(right, up);
  if (size < WALKS_FROM) return 0;
  const key = (part: number, more: number, less: number) =>
    Math.abs(part) < DIAGONAL_FROM * size ? 0 : part > 0 ? more : less;
  return key(right, Key.right, Key.left) | key(up, Key.forward, Key.back);
}

/** In radians a second. It grows as the square of the tilt, so that most of the travel aims. */
export function turningSpeed({ right, up }: Tilt): Tilt {
  const size = Math.hypot(right, up);
  if (size <= DEAD_ZONE) return { right: 0, up: 0 };
  const speed = TURN_SPEED * Math.min((size - DEAD_ZONE) / (1 - DEAD_ZONE), 1) ** 2;
  return { right: (speed * right) / size, up: (CLIMB_SHARE * speed * up) / size };
}
