/** What floats over the room at the screen's own scale: names, who is it, and where the ball is. */

import type { Occupant } from "@gamed/messages.gen";
import * as labels from "../art/labels";
import { TURN } from "../art/pen";
import { effectOf } from "../model/effects";
import { around, clamp, overlaps, type Point, pointOf } from "../model/iso";
import type { Avatar, Room } from "../model/room";
import type { Camera } from "./camera";
import { pulseAt } from "./motion";
import type { Sprites } from "./sprites";

const POINTER_MARGIN = 26;
const POINTER_HEADINGS = 48;

/** The screen point just above an avatar's head. */
export function crownOf(camera: Camera, avatar: Avatar, now: number): Point {
  const [x, y] = pointOf(avatar.glide.at(now));
  const { ears, skates } = effectOf(avatar.effect);
  return camera.toScreen([x, y - (ears ? 76 : skates ? 67 : 63)]);
}

export class Overhead {
  occupants = new Map<number, Occupant>();

  constructor(
    private readonly camera: Camera,
    private readonly seat: number,
  ) {}

  paint(room: Room, sprites: Sprites, now: number): void {
    const { avatars, balls } = room;
    const heads = [...avatars.values()].map((avatar) => ({
      seat: avatar.seat,
      team: avatar.team,
      tagger: effectOf(avatar.effect).tagger,
      crown: crownOf(this.camera, avatar, now),
    }));
    const body = around(40, 0, 52 * this.camera.zoom);
    for (const { seat, team, crown } of heads) {
      // In a scrum, it matters more to see the players than their names.
      const middle = { left: crown[0], right: crown[0], top: crown[1] - 9, bottom: crown[1] - 9 };
      const covering = heads.some((other) => overlaps(body, other.crown, middle));
      if (seat !== this.seat && !covering) this.paintName(room, seat, team, crown, sprites);
    }
    const own = heads.find(({ seat }) => seat === this.seat);
    if (own) this.paintName(room, own.seat, own.team, own.crown, sprites);
    for (const { tagger, crown } of heads) {
      const point: Point = [crown[0], crown[1] - 20 + pulseAt(now) * 2];
      if (tagger) sprites.stamp("it", labels.IT_BOX, point, labels.drawIt);
    }
    for (const { item, glide } of balls.values()) {
      if (item.kind.name !== "football") continue;
      this.pointAtBall(this.camera.toScreen(pointOf(glide.at(now))), sprites);
    }
  }

  private paintName(
    room: Room,
    seat: number,
    team: string | undefined,
    crown: Point,
    sprites: Sprites,
  ): void {
    const occupant = this.occupants.get(seat);
    if (!occupant) return;
    const { name, bot, away } = occupant;
    sprites.stamp(`${seat} ${bot} ${away} ${team} ${name}`, labels.NAME_BOX, crown, (pen) =>
      labels.drawName(pen, occupant, seat === this.seat, team),
    );
    const lives = room.fighter(seat)?.lives;
    if (lives === undefined) return;
    sprites.stamp(`lives ${lives}`, labels.LIVES_BOX, [crown[0], crown[1] - 18], (pen) =>
      labels.drawLives(pen, lives),
    );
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
