/** Everything that stands on the ground, as sprites to be put in depth order. */

import { drawPuck, drawSnowball } from "../art/arenas";
import { AVATAR_BOX, drawAvatar, GESTURE_BOX } from "../art/avatar";
import { drawingOf } from "../art/catalogue";
import { teamColour } from "../art/colour";
import type { Drawing } from "../art/drawing";
import { BALL_RADIUS, drawBall } from "../art/football";
import { type Pen, turned } from "../art/pen";
import { LOOP_MS } from "../art/postures";
import { arch } from "../art/scenery";
import type { Theme } from "../art/themes/theme";
import type { Snowball } from "../messages.gen";
import { effectOf } from "../model/effects";
import { outfitOf } from "../model/figure";
import { FUSE_TICKS } from "../model/freeze";
import { GESTURES, gestureOf } from "../model/gestures";
import { around, type Box, clamp, type Place, type Point, pointOf } from "../model/iso";
import { asSeen, centreOf, type Item, specimen } from "../model/item";
import type { Avatar, Ball, Room } from "../model/room";
import type { Cell, Terrain } from "../model/terrain";
import { doorwayOf } from "../model/walls";
import { summit } from "./marks";
import { calm, cycleAt } from "./motion";

const WALK_FRAMES = 12;
const GESTURE_FRAMES = 24;
const ROLL_FRAMES = 20;
const LOB_MS = 320;
const DROP_MS = 450;
const BALL_BOX = around(18, 64, 10);
const SNOWBALL_BOX = around(19, 34, 6);
const ARCH = {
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

/** The door, and the furniture that keeps still. They last as long as the terrain does. */
export function fixturesOf(terrain: Terrain, { walls }: Theme): Actor[] {
  const { x, y } = terrain.door;
  const opensAlongX = !terrain.at(x - 1, y) !== !terrain.at(x + 1, y);
  const door = specimen(ARCH, terrain.surface(terrain.door), opensAlongX ? 2 : 4);
  return [
    ...(walls && doorwayOf(terrain) ? [] : piecesOf(terrain, door, arch)),
    ...terrain.standing.flatMap((item) => (item.glide ? [] : piecesOf(terrain, item))),
  ];
}

export function slidersOf(terrain: Terrain, now: number): Actor[] {
  return terrain.standing.flatMap((item) => {
    return item.glide ? piecesOf(terrain, asSeen(item, now)) : [];
  });
}

export function piecesOf(
  terrain: Terrain,
  item: Item,
  drawing: Drawing = drawingOf(item.kind),
): Actor[] {
  const { box, pieces, phase = () => 0 } = drawing;
  const stand = standing(terrain, centreOf(item));
  return pieces.map(({ across = 0, ahead = 0, flat, draw }, index) => {
    const { x, y } = turned(item.rotation, across, ahead);
    return {
      ...stand,
      depth: stand.depth + (flat ? -2 : x + y),
      box,
      key: (now) =>
        `${item.kind.name} ${index} ${item.rotation} ${item.state} ${item.kit} ${phase(item, now)}`,
      draw(pen, now) {
        pen.rotation = item.rotation;
        draw(pen, item, phase(item, now));
      },
    };
  });
}

export function avatarActor(terrain: Terrain, avatar: Avatar, now: number, faint: boolean): Actor {
  const motion = avatar.glide.at(now);
  const { direction } = motion;
  const { team } = avatar;
  const { gender, worn } = avatar.look;
  const stride =
    motion.stride === undefined ? undefined : Math.floor(motion.stride * WALK_FRAMES) / WALK_FRAMES;
  const seat = terrain.seatAt(motion);
  const asked = gestureOf(avatar, now);
  const gesture = GESTURES[asked].lasts && stride !== undefined ? "none" : asked;
  const still = gesture === "none" || gesture === "sit";
  const time = still ? 0 : cycleAt(now, GESTURE_FRAMES, LOOP_MS) / GESTURE_FRAMES;
  const manner = { seated: seat !== undefined, gesture, time };
  return {
    ...standing(terrain, motion),
    box: seat || gesture !== "none" ? GESTURE_BOX : AVATAR_BOX,
    faint,
    key: () =>
      `${worn} ${gender} ${avatar.effect} ${team} ${direction} ${stride} ${Object.values(manner)}`,
    draw(pen) {
      const effect = effectOf(avatar.effect);
      drawAvatar(pen, {
        outfit: outfitOf(worn),
        gender,
        effect,
        team,
        direction,
        stride,
        ...manner,
      });
    },
  };
}

export function ballActor(terrain: Terrain, ball: Ball, now: number): Actor {
  const motion = ball.glide.at(now);
  const puck = ball.item.kind.name === "banzai_puck";
  const turns = Math.floor((motion.stride ?? 0) * ROLL_FRAMES) / ROLL_FRAMES;
  const fallen = now < ball.droppedAt ? 1 : clamp((now - ball.droppedAt) / DROP_MS, 0, 1);
  const bounce = Math.abs(Math.cos(fallen * Math.PI * 1.5)) * (1 - fallen);
  const height = calm.matches ? 0 : Math.round(bounce * 40);
  return {
    ...standing(terrain, motion),
    box: BALL_BOX,
    key: () => (puck ? `puck ${height}` : `ball ${motion.direction} ${turns} ${height}`),
    draw(pen) {
      pen.shadow(14);
      pen.context.translate(0, puck ? -height : 1 - BALL_RADIUS - height);
      if (puck) drawPuck(pen);
      else drawBall(pen, motion.direction, turns);
    },
  };
}

export function snowballActor(room: Room, snowball: Snowball, now: number): Actor {
  const { seat, fuse_ticks } = snowball;
  const thrower = room.avatars.get(seat);
  const to = summit(room.terrain, snowball);
  const from = thrower?.glide.at(now) ?? to;
  const lobbed = fuse_ticks === FUSE_TICKS && !calm.matches;
  const left = lobbed ? 1 - clamp((now - room.fusesAt) / LOB_MS, 0, 1) : 0;
  const stand = standing(room.terrain, {
    x: to.x + (from.x - to.x) * left,
    y: to.y + (from.y - to.y) * left,
    z: to.z + left * 5 + Math.sin(left * Math.PI) * 7,
  });
  const colour = teamColour(thrower?.team ?? "");
  return {
    ...stand,
    // It must be seen, even behind its thrower.
    depth: stand.depth + 2.1,
    box: SNOWBALL_BOX,
    key: () => `snowball ${colour} ${fuse_ticks}`,
    draw(pen) {
      pen.context.translate(0, -13);
      drawSnowball(pen, colour, fuse_ticks);
    },
  };
}
