/** What is marked on the floor: where the player points and goes, teams, and snowballs' reach. */

import { drawThreat } from "../art/arenas";
import { ALARM, GOLD, teamColour } from "../art/colour";
import * as labels from "../art/labels";
import type { Pen } from "../art/pen";
import { effectOf } from "../model/effects";
import { blast, FUSE_TICKS } from "../model/freeze";
import { type Place, pointOf, type Tile } from "../model/iso";
import { heightOf } from "../model/item";
import type { Room } from "../model/room";
import type { Terrain } from "../model/terrain";
import { pulseAt } from "./motion";

const REFUSAL_MS = 900;
const USE_MS = 500;

function drawAt(pen: Pen, place: Place, draw: (pen: Pen) => void): void {
  pen.aside((context) => {
    context.translate(...pointOf(place));
    draw(pen);
  });
}

export class Marks {
  hover?: Tile;
  /** What a click would use. */
  target?: Tile;
  /** The tiles that the player has yet to step on. */
  way: readonly Tile[] = [];
  /** What has just been used. It is marked until the next tick can show the outcome. */
  used?: { tile: Tile; at: number };
  refusal?: { tile: Tile; at: number };

  constructor(private readonly seat: number) {}

  drawUnder(pen: Pen, room: Room, now: number): void {
    const { terrain, avatars } = room;
    const { hover } = this;
    const pulse = pulseAt(now);
    this.drawThreats(pen, room, false);
    if (hover) drawAt(pen, terrain.surface(hover), labels.drawHover);
    this.drawWay(pen, room, now);
    for (const { seat, effect, glide, team } of avatars.values()) {
      const { tagger } = effectOf(effect);
      if (!tagger && !team && seat !== this.seat) continue;
      const place = glide.at(now);
      if (terrain.pick(pointOf(place))?.top !== Math.round(place.z)) continue;
      const colour = tagger ? ALARM : team && seat !== this.seat ? teamColour(team) : GOLD;
      drawAt(pen, place, () => labels.drawRing(pen, colour, tagger ? 24 + pulse * 3 : 18));
    }
  }

  /** These go over the furniture, which is often what they are about. */
  drawOver(pen: Pen, room: Room, now: number): void {
    const { target, used, refusal } = this;
    this.drawThreats(pen, room, true);
    if (target) drawAt(pen, summit(room.terrain, target), labels.drawTarget);
    if (used && now - used.at < USE_MS)
      drawAt(pen, summit(room.terrain, used.tile), labels.drawTarget);
    if (!refusal || now - refusal.at > REFUSAL_MS) return;
    drawAt(pen, room.terrain.surface(refusal.tile), () => {
      pen.context.globalAlpha = Math.min(1, 3 * (1 - (now - refusal.at) / REFUSAL_MS));
      labels.drawRefusal(pen);
    });
  }

  private drawWay(pen: Pen, { terrain, avatars }: Room, now: number): void {
    const glide = avatars.get(this.seat)?.glide;
    const way = glide?.isUnderWay(now) ? [glide.target, ...this.way] : this.way;
    for (const tile of way.slice(0, -1)) drawAt(pen, terrain.surface(tile), labels.drawFootfall);
    const end = way.at(-1);
    if (end) drawAt(pen, terrain.surface(end), () => labels.drawDestination(pen, pulseAt(now)));
  }

  private drawThreats(pen: Pen, { terrain, snowballs }: Room, onBlocks: boolean): void {
    for (const snowball of snowballs) {
      const urgency = 1 - snowball.fuse_ticks / FUSE_TICKS;
      for (const tile of blast(terrain, snowball, snowball)) {
        const place = summit(terrain, tile);
        const onBlock = place.z > terrain.surface(tile).z;
        if (onBlock !== onBlocks) continue;
        drawAt(pen, place, () => drawThreat(pen, snowball.seat !== this.seat, urgency));
      }
    }
  }
}

/** The top of whatever stands on a tile. */
export function summit(terrain: Terrain, { x, y }: Tile): Place {
  const top = terrain.topAt({ x, y });
  return top ? { x, y, z: top.z + heightOf(top) } : terrain.surface({ x, y });
}
