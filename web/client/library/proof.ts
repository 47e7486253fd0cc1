/** How a player says who they are. */

import type { Hello } from "../messages.gen.js";

/** Of the wire protocol. */
export const VERSION = 1;

/**
 * A `name` alone makes a new guest, and with a `password` it logs in to an account. A `key` logs in
 * as the player who was given it. A recovery code is a key too, whose `password` is the new one.
 */
export type Proof = ({ name: string } | { key: string }) & { password?: string };

export function hello(given: Proof | { token: string }): Hello {
  return { type: "Hello", version: VERSION, name: "", key: "", token: "", password: "", ...given };
}
