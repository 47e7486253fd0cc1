/** The cursor and the pencil marks, which the tab keeps over a reload. */

import { Stored } from "@gamed/stored";
import type { Territory } from "../model/territory";
import { type Cursor, cursorAt, signOf } from "./cursor";

const stored = new Stored("sessionStorage", "fencing.bookmark");

export interface Bookmark {
  cursor: Cursor;
  pencil: [square: number, text: string][];
}

export function keepBookmark(room: number, { cursor: { square, entry }, pencil }: Bookmark): void {
  stored.value = JSON.stringify({ room, sign: signOf(entry), square, down: entry.down, pencil });
}

/** It is given only once, and only in the match that it was kept in. */
export function takeBookmark(room: number, territory: Territory): Bookmark | null {
  const kept = JSON.parse(stored.value || "{}");
  const cursor = kept.room === room ? cursorAt(territory, kept.square, kept.down) : null;
  if (!cursor || kept.sign !== signOf(cursor.entry)) return null;
  stored.value = "";
  return { cursor, pencil: kept.pencil };
}
