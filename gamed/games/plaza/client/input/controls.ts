/** Turns the player's clicks and keys into commands, and marks their outcome on the floor. */

import type { Director } from "../director";
import { distance, type Point, type Tile } from "../model/iso";
import type { Stage } from "../view/stage";
import { type Aim, aimAt } from "./aim";
import { watchKeys } from "./keys";
import { watchPointer } from "./pointer";

export class Controls {
  private hovered?: Point;

  constructor(
    private readonly director: Director,
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    watchKeys((offset) => this.step(offset), signal);
    watchPointer(stage.canvas, stage.camera, {
      tap: (point) => this.tap(point),
      hover: (point) => {
        this.hovered = point;
      },
    });
  }

  /** Things move under a resting mouse, so this is done for every frame. */
  highlight(): void {
    const aim = this.hovered && this.aim(this.hovered);
    this.stage.marks.hover = aim?.at === "board" ? undefined : aim?.tile;
    this.stage.canvas.classList.toggle("plaza-aiming", aim !== undefined);
  }

  private aim(point: Point): Aim | undefined {
    const { room, own, host } = this.director;
    return room && own && aimAt(room, own, this.stage.camera.toRoom(point), host.now());
  }

  private tap(point: Point): void {
    const aim = this.aim(point);
    this.director.menu.value = aim?.at === "board" ? { item: aim.item.id, point } : undefined;
    if (aim?.at === "tile") this.director.walk(aim.tile);
    if (aim?.at === "ball") this.director.send({ type: "Use", item: aim.ball, action: "kick" });
  }

  private step(offset: Tile): void {
    const { room, own } = this.director;
    if (!room || !own) return;
    const { x, y } = own.glide.target;
    const tile = room.terrain.at(x + offset.x, y + offset.y);
    const { destination } = this.stage.marks;
    if (tile && !(destination && distance(destination, tile) === 0)) this.director.walk(tile);
  }
}
