/** What floats over the room at the screen's own scale: names, who is it, the ball and the goal. */

import type { Occupant } from "@gamed/messages.gen";
import { SITTING_DROP } from "../art/avatar";
import * as labels from "../art/labels";
import { type Pen, TURN } from "../art/pen";
import { effectOf } from "../model/effects";
import { gestureOf } from "../model/gestures";
import { around, clamp, overlaps, type Point, pointOf } from "../model/iso";
import { centreOf, playsCup } from "../model/item";
import type { Avatar, Room } from "../model/room";
import type { Terrain } from "../model/terrain";
import type { Camera } from "./camera";
import { pulseAt } from "./motion";
import type { Sprites } from "./sprites";
import { type Tag, Tags } from "./tags";

const ABOVE_GOAL = 90;
const POINTER_MARGIN = 26;
const POINTER_HEADINGS = 48;

interface Head extends Tag {
  occupant: Occupant;
  crown: Point;
  team?: string;
  tagger: boolean;
  lives?: number;
}

/** The screen point just above an avatar's head. */
export function crownOf(camera: Camera, terrain: Terrain, avatar: Avatar, now: number): Point {
  const motion = avatar.glide.at(now);
  const [x, y] = pointOf(motion);
  const onFloor = gestureOf(avatar, now) === "sit" && motion.stride === undefined;
  const drop = onFloor || terrain.seatAt(motion) ? SITTING_DROP : 0;
  const { ears, skates } = effectOf(avatar.effect);
  return camera.toScreen([x, y + drop - (ears ? 76 : skates ? 67 : 63)]);
}

export class Overhead {
  occupants = new Map<number, Occupant>();
  /** The seat under the mouse, whose name shows even in a crowd. */
  pointedAt?: number;
  private readonly tags = new Tags();

  constructor(
    private readonly camera: Camera,
    private readonly seat: number,
  ) {}

  paint(room: Room, pen: Pen, sprites: Sprites, now: number): void {
    this.pointAtGoal(room, sprites, now);
    const heads = [...room.avatars.values()].flatMap(
      (one) => this.headOf(room, one, pen, now) ?? [],
    );
    heads.sort((one, other) => Number(other.seat === this.seat) - Number(one.seat === this.seat));
    const lifts = this.tags.arrange(heads, performance.now()); // A paused replay can be zoomed.
    for (const { seat, crown } of heads) {
      const lift = lifts.get(seat);
      if (lift)
        sprites.stamp(`stem ${lift}`, around(3, lift + 4, 3), crown, (stem) =>
          labels.drawStem(stem, lift),
        );
    }
    for (const head of heads.reverse()) {
      const lift = lifts.get(head.seat);
      const [x, y] = [head.crown[0], head.crown[1] - (lift ?? 0)];
      if (lift !== undefined) this.paintName(head, [x, y], sprites);
      if (head.tagger)
        sprites.stamp("it", labels.IT_BOX, [x, y - 20 + pulseAt(now) * 2], labels.drawIt);
    }
    for (const { item, glide } of room.balls.values()) {
      if (item.kind.name !== "football") continue;
      this.pointAtBall(this.camera.toScreen(pointOf(glide.at(now))), sprites);
    }
  }

  /** Nothing, for someone who is out of view. */
  private headOf(room: Room, avatar: Avatar, pen: Pen, now: number): Head | undefined {
    const { seat, team, effect } = avatar;
    const { width, height, zoom } = this.camera;
    const occupant = this.occupants.get(seat);
    const crown = crownOf(this.camera, room.terrain, avatar, now);
    const screen = { left: 0, top: 0, right: width, bottom: height };
    if (!occupant || !overlaps(labels.NAME_BOX, crown, screen)) return undefined;
    const [x, y] = crown;
    const { tagger = false } = effectOf(effect);
    const lives = room.fighter(seat)?.lives;
    const reach = labels.widthOfName(pen, occupant, team) / 2;
    const tall = tagger ? 44 : lives === undefined ? 17 : 31;
    const box = { left: x - reach, top: y - tall, right: x + reach, bottom: y - 1 };
    const face = {
      left: x - 6 * zoom,
      top: y + 14 * zoom,
      right: x + 6 * zoom,
      bottom: y + 26 * zoom,
    };
    const pinned = seat === this.seat || seat === this.pointedAt || tagger;
    return { seat, box, face, pinned, occupant, crown, team, tagger, lives };
  }

  private paintName({ seat, occupant, team, lives }: Head, crown: Point, sprites: Sprites): void {
    const { name, bot, away } = occupant;
    sprites.stamp(`${seat} ${bot} ${away} ${team} ${name}`, labels.NAME_BOX, crown, (pen) =>
      labels.drawName(pen, occupant, seat === this.seat, team),
    );
    if (lives === undefined) return;
    sprites.stamp(`lives ${lives}`, labels.LIVES_BOX, [crown[0], crown[1] - 18], (pen) =>
      labels.drawLives(pen, lives),
    );
  }

  /** In the Cup a team shoots at its own colour, which a newcomer would not guess. */
  private pointAtGoal({ avatars, terrain, play }: Room, sprites: Sprites, now: number): void {
    const team = avatars.get(this.seat)?.team;
    if (play.phase === "idle" || !playsCup(terrain.kinds, team)) return;
    const name = `football_goal_${team}`;
    for (const goal of terrain.standing) {
      if (goal.kind.name !== name) continue;
      const [across, down] = pointOf(centreOf(goal));
      const [x, y] = this.camera.toScreen([across, down - ABOVE_GOAL]);
      sprites.stamp("goal", labels.GOAL_SIGN_BOX, [x, y + pulseAt(now) * 2], labels.drawGoalSign);
    }
  }

  private pointAtBall([x, y]: Point, sprites: Sprites): void {
    const { width, height } = this.camera;
    if (x >= 0 && x <= width && y >= 0 && y <= height) return;
    const edge: Point = [
      clamp(x, POINTER_MARGIN, width - POINTER_MARGIN),
      clamp(y, POINTER_MARGIN, height - POINTER_MARGIN),
    ];
    const turns = Math.atan2(y - edge[1], x - edge[0]) / TURN;
    const heading = Math.round(turns * POINTER_HEADINGS) / POINTER_HEADINGS;
    sprites.stamp(`pointer ${heading}`, labels.POINTER_BOX, edge, (pen) =>
      labels.drawBallPointer(pen, heading),
    );
  }
}
