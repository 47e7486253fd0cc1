/** Works out what a click at a point of the room's picture would do. */

import type { Action } from "../messages.gen";
import {
  around,
  distance,
  overlaps,
  type Place,
  type Point,
  pointOf,
  type Tile,
} from "../model/iso";
import { centreOf, type Item, isCounter, isTimer } from "../model/item";
import type { Avatar, Room } from "../model/room";

const BALL = around(15, 24, 8);
const BODY = around(11, 54, 2);

export type Aim =
  | { at: "tile"; tile: Tile }
  | { at: "ball"; tile: Tile; ball: number }
  | { at: "board"; item: Item };

/** What this player may do with a scoreboard. */
export function actionsFor(room: Room, item: Item): Action[] {
  if (isTimer(item)) return allowed(room, [room.timerRunning ? "pause" : "start", "step"]);
  return isCounter(item) ? allowed(room, ["add", "subtract", "reset"]) : [];
}

function allowed(room: Room, actions: Action[]): Action[] {
  return actions.filter((action) => room.actions.includes(action));
}

export function aimAt(room: Room, own: Avatar, point: Point, now: number): Aim | undefined {
  const [x, y] = point;
  const spot = { left: x, top: y, right: x, bottom: y };
  const ground = room.terrain.pick(point);

  for (const { id, glide } of room.balls.values()) {
    const tile = glide.target;
    const onItsTile = ground && distance(ground, tile) === 0;
    if (!onItsTile && !overlaps(BALL, pointOf(glide.at(now)), spot)) continue;
    const inReach = distance(own.glide.target, tile) === 1;
    return inReach ? { at: "ball", tile, ball: id } : { at: "tile", tile };
  }

  const hits: { place: Place; aim: Aim }[] = [];
  for (const { glide } of room.avatars.values()) {
    const place = glide.at(now);
    if (glide === own.glide || !overlaps(BODY, pointOf(place), spot)) continue;
    hits.push({ place, aim: { at: "tile", tile: glide.target } });
  }
  for (const item of room.items.values()) {
    if (actionsFor(room, item).length === 0) continue;
    const place = centreOf(item);
    if (overlaps(around(item.kind.width * 16 + 1, 66, 8), pointOf(place), spot)) {
      hits.push({ place, aim: { at: "board", item } });
    }
  }
  const [nearest] = hits.sort((a, b) => b.place.x + b.place.y - a.place.x - a.place.y);
  return nearest?.aim ?? (ground && { at: "tile", tile: ground });
}
