/** Works out what a click at a point of the room's picture would do. */

import type { Action } from "../messages.gen";
import { isIce, upgradeIn } from "../model/freeze";
import {
  around,
  distance,
  overlaps,
  type Place,
  type Point,
  pointOf,
  type Tile,
} from "../model/iso";
import { centreOf, type Item, isCounter, isTimer, isWalkable } from "../model/item";
import type { Avatar, Room } from "../model/room";
import { canThrow, isFighting } from "./throwing";

const BALL = around(15, 24, 8);
const BODY = around(11, 54, 2);

export type Aim =
  | { at: "tile"; tile: Tile }
  | { at: "item"; item: Item; action: Action }
  | { at: "board"; item: Item };

/** What this player may do with a scoreboard. */
export function actionsFor(room: Room, item: Item): Action[] {
  const running = room.play.phase === "running" || room.play.phase === "lead_in";
  if (isTimer(item)) return allowed(room, running ? ["pause"] : ["start", "step"]);
  return isCounter(item) ? allowed(room, ["add", "subtract", "reset"]) : [];
}

function allowed(room: Room, actions: Action[]): Action[] {
  return actions.filter((action) => room.actions.includes(action));
}

/** Whoever is seen at a point, apart from the player. */
export function figureAt(room: Room, own: Avatar | undefined, [x, y]: Point, now: number) {
  const spot = { left: x, top: y, right: x, bottom: y };
  return [...room.avatars.values()]
    .map((avatar) => ({ avatar, place: avatar.glide.at(now) }))
    .filter(({ avatar, place }) => avatar !== own && overlaps(BODY, pointOf(place), spot))
    .sort(frontFirst)[0];
}

function frontFirst({ place: one }: { place: Place }, { place: other }: { place: Place }): number {
  return other.x + other.y - one.x - one.y;
}

export function aimAt(room: Room, own: Avatar, point: Point, now: number): Aim | undefined {
  const [x, y] = point;
  const spot = { left: x, top: y, right: x, bottom: y };
  const ground = room.terrain.pick(point);

  for (const { item, glide } of room.balls.values()) {
    const tile = glide.target;
    const onItsTile = ground && distance(ground, tile) === 0;
    if (!onItsTile && !overlaps(BALL, pointOf(glide.at(now)), spot)) continue;
    const inReach = distance(own.glide.target, tile) === 1;
    return inReach ? { at: "item", item, action: "kick" } : { at: "tile", tile };
  }

  const usable = (item: Item) =>
    item.kind.actions.includes("press") ||
    (isIce(item) && !isWalkable(item) && isFighting(room, own));
  const seen = room.terrain.pickItem(point, usable);
  if (seen) return { at: "item", item: seen, action: isIce(seen) ? "throw" : "press" };

  const hits: { place: Place; aim: Aim }[] = [];
  const figure = figureAt(room, own, point, now);
  if (figure)
    hits.push({ place: figure.place, aim: { at: "tile", tile: figure.avatar.glide.target } });
  for (const item of room.terrain.standing) {
    if (item.kind.actions.length === 0 || actionsFor(room, item).length === 0) continue;
    const place = centreOf(item);
    if (overlaps(around(item.kind.width * 16 + 1, 66, 8), pointOf(place), spot)) {
      hits.push({ place, aim: { at: "board", item } });
    }
  }
  const [nearest] = hits.sort(frontFirst);
  const tile = room.terrain.pickSeat(point) ?? ground;
  const aim = nearest?.aim ?? (tile && { at: "tile", tile });
  return (aim?.at === "tile" && throwAt(room, own, aim.tile, now)) || aim;
}

/** Someone on the move is steering, and someone who clicks an upgrade wants it. */
function throwAt(room: Room, own: Avatar, tile: Tile, now: number): Aim | undefined {
  const item = room.terrain.topAt(tile);
  const still = distance(own.glide.at(now), own.glide.target) === 0;
  const inReach = still && distance(own.glide.target, tile) <= 1 && canThrow(room, own);
  return inReach && item && isIce(item) && !upgradeIn(item)
    ? { at: "item", item, action: "throw" }
    : undefined;
}
