/** Whether a player of Freeze can throw, and where a throw that is not aimed should go. */

import { blast, isIce } from "../model/freeze";
import { ahead, distance, neighbours } from "../model/iso";
import { type Item, isWalkable } from "../model/item";
import type { Avatar, Room } from "../model/room";

const HIT_WORTH = 10;

export function snowballsInHand(room: Room, { seat }: Avatar): number {
  const thrown = room.play.snowballs.filter((snowball) => snowball.seat === seat);
  return Math.max(0, (room.fighter(seat)?.snowballs ?? 0) - thrown.length);
}

export function isFighting(room: Room, { seat }: Avatar): boolean {
  const fighter = room.fighter(seat);
  return room.play.phase === "running" && !!fighter?.lives && !fighter.frozen;
}

export const canThrow = (room: Room, own: Avatar) =>
  isFighting(room, own) && snowballsInHand(room, own) > 0;

/** The tile in reach whose burst would score most now. The one ahead wins a tie. */
export function bestThrow(room: Room, own: Avatar): Item | undefined {
  const { terrain } = room;
  const fighter = room.fighter(own.seat);
  if (!fighter) return undefined;
  const others = [...room.avatars.values()].filter((one) => one !== own && isFighting(room, one));
  const worthOf = (centre: Item) => {
    let worth = 0;
    for (const tile of blast(terrain, centre, fighter)) {
      const victim = others.find(({ glide }) => distance(glide.target, tile) === 0);
      const top = terrain.topAt(tile);
      if (victim) worth += victim.team === own.team ? -HIT_WORTH : HIT_WORTH;
      if (top && !isWalkable(top)) worth += 1;
    }
    return worth;
  };
  const here = own.glide.target;
  return [ahead(here, here.direction), here, ...neighbours(here)]
    .flatMap((tile) => terrain.topAt(tile) ?? [])
    .filter(isIce)
    .toSorted((one, other) => worthOf(other) - worthOf(one))[0];
}
