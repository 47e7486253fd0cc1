/** Turns the pointer into strokes of the builder's tool. */

import type { Hand } from "../input/controls";
import { around, clamp, distance, overlaps, type Point, pointOf, tileUnder } from "../model/iso";
import { asSeen } from "../model/item";
import type { Room } from "../model/room";
import type { Builder } from "./builder";
import { sketchOf } from "./sketch";
import type { Spot, Stroke } from "./strokes";
import { toolOf } from "./tools";

const BALL = around(15, 22, 8);

export function handOf(builder: Builder): Hand {
  const { director } = builder;
  let stroke: Stroke | undefined;

  const spotAt = (room: Room, point: Point): Spot => {
    const last = (director.workshop.value?.side_tiles ?? 1) - 1;
    const { x, y } = room.terrain.pick(point) ?? tileUnder(point, 0);
    const tile = { x: clamp(x, 0, last), y: clamp(y, 0, last) };
    const here = { left: point[0], right: point[0], top: point[1], bottom: point[1] };
    const ball = [...room.balls.values()].find(({ item }) => overlaps(BALL, pointOf(item), here));
    const now = director.host.now();
    const slider = room.terrain.standing.find(
      (item) => item.glide && distance(asSeen(item, now), tile) < 0.6,
    );
    return { tile, item: ball?.item ?? slider ?? room.terrain.pickItem(point) };
  };
  /** Behind the first row and column there can be no floor. */
  const clickAt = (room: Room, point: Point): Stroke | undefined => {
    const spot = spotAt(room, point);
    const inside =
      spot.item || room.terrain.pick(point) || distance(spot.tile, tileUnder(point, 0)) === 0;
    return inside ? { from: spot, to: spot } : undefined;
  };

  return {
    tap(point) {
      const { room } = director;
      const click = room && clickAt(room, point);
      if (click) toolOf(builder, room).plan(click).commit();
    },
    grab(point) {
      const { room } = director;
      const from = room && clickAt(room, point)?.from;
      if (!from || !toolOf(builder, room).drags(from)) return undefined;
      return {
        move(next) {
          stroke = director.room && { from, to: spotAt(director.room, next) };
        },
        end(dropped) {
          if (dropped && stroke && director.room)
            toolOf(builder, director.room).plan(stroke).commit();
          stroke = undefined;
        },
      };
    },
    sketch(hovered) {
      const { room } = director;
      if (!room) return undefined;
      const shown = stroke ?? (hovered && clickAt(room, hovered));
      return sketchOf(builder, room, shown && toolOf(builder, room).plan(shown));
    },
  };
}
