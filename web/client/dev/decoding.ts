/** Reads messages of the core and of the game, in either direction. */

import { decoder } from "../codec";
import { FIRST_GAME_TYPE } from "../library/line";
import * as core from "../messages.gen";

type Table = Parameters<typeof decoder>[0];

export interface Decoded {
  name: string;
  fields: object;
  bytes: number;
}

export type Decode = (hex: string, sent: boolean) => Decoded;

export function decoderFor(game: { commands: Table; events: Table }): Decode {
  const commands = { core: decoder(core.commands), game: decoder(game.commands) };
  const events = { core: decoder(core.events), game: decoder(game.events) };
  return (hex, sent) => {
    const payload = Uint8Array.from(hex.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
    const owner = Number.parseInt(hex.slice(0, 4), 16) < FIRST_GAME_TYPE ? "core" : "game";
    try {
      const { type, ...fields } = (sent ? commands : events)[owner](payload) as { type: string };
      return { name: type, fields, bytes: payload.length };
    } catch {
      return { name: "Unreadable", fields: { hex }, bytes: payload.length };
    }
  };
}

/** JSON on one line, with no quotes around names. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${members(value).join(", ")}}`;
}

export function members(record: object, show = inline): string[] {
  return Object.entries(record).map(([name, value]) => `${name}: ${show(value)}`);
}

const LINE_CHARACTERS = 38;

/** The same, with what is too long for a line spread over several. */
export function spread(value: unknown): string {
  const line = inline(value);
  if (line.length <= LINE_CHARACTERS || typeof value !== "object" || !value) return line;
  if (!Array.isArray(value)) return `{\n${indented(members(value, spread))}\n}`;
  return value.some((item) => typeof item === "object")
    ? `[\n${indented(value.map(spread))}\n]`
    : line;
}

function indented(items: string[]): string {
  return items.join(",\n").replace(/^/gm, "  ");
}
