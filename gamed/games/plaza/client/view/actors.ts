/** Everything that stands on the ground, as sprites to be put in depth order. */

import { AVATAR_BOX, drawAvatar } from "../art/avatar";
import { drawingOf } from "../art/catalogue";
import type { Drawing } from "../art/drawing";
import { BALL_RADIUS, drawBall } from "../art/football";
import { type Pen, turned } from "../art/pen";
import { arch } from "../art/scenery";
import { effectOf } from "../model/effects";
import { outfitOf } from "../model/figure";
import { around, type Box, clamp, type Place, type Point, pointOf } from "../model/iso";
import { centreOf, type Item } from "../model/item";
import type { Avatar, Ball, Room } from "../model/room";
import { type Cell, isGround, type Terrain } from "../model/terrain";
import { calm } from "./motion";

const WALK_FRAMES = 12;
const ROLL_FRAMES = 20;
const FLASH_MS = 220;
const DROP_MS = 450;
const BALL_BOX = around(16, 64, 10);

export interface Actor {
  depth: number;
  z: number;
  point: Point;
  box: Box;
  hiddenBy: readonly Cell[];
  faint?: boolean;
  key(now: number): string;
  draw(pen: Pen, now: number): void;
}

function standing(terrain: Terrain, place: Place) {
  const { x, y, z } = place;
  return { depth: x + y, z, point: pointOf(place), hiddenBy: terrain.hiding(place) };
}

/** The furniture and the door. They last as long as the terrain does. */
export function fixturesOf({ items, terrain }: Room): Actor[] {
  const furniture = [...items.values()].filter((item) => !isGround(item));
  return [
    ...piecesOf(terrain, doorOf(terrain), arch),
    ...furniture.flatMap((item) => piecesOf(terrain, item, drawingOf(item.kind))),
  ];
}

function doorOf(terrain: Terrain): Item {
  const { x, y } = terrain.door;
  const opensAlongX = !terrain.at(x - 1, y) !== !terrain.at(x + 1, y);
  const kind = {
    name: "arch",
    width: 1,
    depth: 1,
    height: 0,
    walkable: true,
    stackable: false,
    loose: false,
    opens: false,
    actions: [],
  };
  const rotation = opensAlongX ? 2 : 4;
  return {
    ...terrain.surface({ x, y }),
    id: 0,
    layer: 0,
    kind,
    rotation,
    state: 0,
    kit: "",
    litUntil: 0,
  };
}

function piecesOf(terrain: Terrain, item: Item, { box, pieces, isLit }: Drawing): Actor[] {
  const stand = standing(terrain, centreOf(item));
  const flash = (now: number) => {
    if (!isLit?.(item, now)) return 0;
    return calm.matches ? 1 : 1 + (Math.floor(now / FLASH_MS) % 2);
  };
  return pieces.map(({ across = 0, ahead = 0, draw }, index) => {
    const { x, y } = turned(item.rotation, across, ahead);
    return {
      ...stand,
      depth: stand.depth + x + y,
      box,
      key: (now) =>
        `${item.kind.name} ${index} ${item.rotation} ${item.state} ${item.kit} ${flash(now)}`,
      draw(pen, now) {
        pen.rotation = item.rotation;
        draw(pen, item, flash(now));
      },
    };
  });
}

export function avatarActor(terrain: Terrain, avatar: Avatar, now: number, faint: boolean): Actor {
  const motion = avatar.glide.at(now);
  const { direction } = motion;
  const { gender, worn } = avatar.look;
  const stride =
    motion.stride === undefined ? undefined : Math.floor(motion.stride * WALK_FRAMES) / WALK_FRAMES;
  return {
    ...standing(terrain, motion),
    box: AVATAR_BOX,
    faint,
    key: () => `${worn} ${gender} ${avatar.effect} ${direction} ${stride}`,
    draw(pen) {
      const effect = effectOf(avatar.effect);
      drawAvatar(pen, { outfit: outfitOf(worn), gender, effect, direction, stride });
    },
  };
}

export function ballActor(terrain: Terrain, ball: Ball, now: number): Actor {
  const motion = ball.glide.at(now);
  const turns = Math.floor((motion.stride ?? 0) * ROLL_FRAMES) / ROLL_FRAMES;
  const fallen = now < ball.droppedAt ? 1 : clamp((now - ball.droppedAt) / DROP_MS, 0, 1);
  const bounce = Math.abs(Math.cos(fallen * Math.PI * 1.5)) * (1 - fallen);
  const height = calm.matches ? 0 : Math.round(bounce * 40);
  return {
    ...standing(terrain, motion),
    box: BALL_BOX,
    key: () => `ball ${motion.direction} ${turns} ${height}`,
    draw(pen) {
      pen.shadow(14);
      pen.context.translate(0, 1 - BALL_RADIUS - height);
      drawBall(pen, motion.direction, turns);
    },
  };
}
