/** Turns the player's clicks and keys into commands, and marks their outcome on the floor. */

import type { Director } from "../director";
import { distance, type Point, pointOf, type Tile } from "../model/iso";
import type { Sketch, Stage } from "../view/stage";
import { type Aim, aimAt, figureAt } from "./aim";
import { Errands } from "./errands";
import { watchKeys } from "./keys";
import { type Drag, watchPointer } from "./pointer";

/** What takes over the pointer while the room is being built. Its points are the picture's. */
export interface Hand {
  tap(point: Point): void;
  grab(point: Point): Drag | undefined;
  sketch(hovered: Point | undefined): Sketch | undefined;
}

export class Controls {
  readonly errands: Errands;
  hand?: Hand;
  private hovered?: Point;

  constructor(
    private readonly director: Director,
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    this.errands = new Errands(director);
    const act = () => this.errands.act();
    watchKeys({ step: (offset) => this.step(offset), stop: () => this.stop(), act }, signal);
    watchPointer(stage.canvas, stage.camera, {
      tap: (point) => this.tap(point),
      grab: (point) => this.hand?.grab(stage.camera.toRoom(point)),
      hover: (point) => {
        this.hovered = point;
      },
    });
  }

  /** Things move under a resting mouse, so this is done for every frame. */
  highlight(): void {
    const { stage, hand, hovered } = this;
    const aim = hovered && !hand ? this.aim(hovered) : undefined;
    stage.sketch = hand?.sketch(hovered && stage.camera.toRoom(hovered));
    stage.marks.hover = aim?.at === "tile" ? aim.tile : undefined;
    stage.marks.target = aim?.at === "item" ? aim.item : undefined;
    stage.marks.way = this.way;
    stage.overhead.pointedAt = hovered && this.figure(hovered)?.avatar.seat;
    const aiming = aim !== undefined || stage.overhead.pointedAt !== undefined;
    stage.canvas.classList.toggle("plaza-aiming", aiming);
  }

  private get way(): Tile[] {
    const { path = [], goal } = this.director.ownWalk ?? {};
    return [...(path.length === 0 && goal ? [goal] : path), ...this.errands.onward];
  }

  /** In the thick of a game, a click on someone is a move and nothing more. */
  private get playing(): boolean {
    const { room, own, status } = this.director;
    if (!room || !own) return false;
    const { x, y } = own.glide.target;
    const inMatch = own.team !== undefined && room.play.phase !== "idle";
    const onPitch = room.balls.size > 0 && room.terrain.layerAt(x, y, "turf") !== undefined;
    return inMatch || onPitch || status.value?.role !== undefined;
  }

  private figure(point: Point) {
    const { room, own, host } = this.director;
    if (!room || this.hand) return undefined;
    return figureAt(room, own, this.stage.camera.toRoom(point), host.now());
  }

  private showCard(point: Point, aim: Aim | undefined): void {
    const { camera, overhead } = this.stage;
    const figure = this.playing || (aim && aim.at !== "tile") ? undefined : this.figure(point);
    const occupant = figure && overhead.occupants.get(figure.avatar.seat);
    this.director.card.value = occupant && {
      occupant,
      point: camera.toScreen(pointOf(figure.place)),
    };
  }

  private aim(point: Point): Aim | undefined {
    const { room, own, host } = this.director;
    return room && own && aimAt(room, own, this.stage.camera.toRoom(point), host.now());
  }

  private tap(point: Point): void {
    this.hand?.tap(this.stage.camera.toRoom(point));
    const aim = this.hand ? undefined : this.aim(point);
    this.director.menu.value = aim?.at === "board" ? { item: aim.item.id, point } : undefined;
    this.showCard(point, aim);
    if (aim?.at === "tile") this.errands.walk(aim.tile);
    if (aim?.at === "item") this.errands.use(aim.item, aim.action);
  }

  private step(offset: Tile): void {
    const { room, own } = this.director;
    if (!room || !own) return;
    const { x, y } = own.glide.target;
    const straight = { x: x + offset.x, y: y + offset.y };
    // The screen's directions are diagonals, which would stick on every wall without sliding.
    const ways = [straight, { x: straight.x, y }, { x, y: straight.y }];
    const open = (way: Tile) => room.terrain.isWalkable(way) || room.terrain.seatAt(way);
    const tile = ways.find((way) => distance(way, { x, y }) > 0 && open(way));
    const goal = this.director.ownWalk?.goal;
    if (tile && !(goal && distance(goal, tile) === 0)) this.errands.walk(tile);
    this.director.card.value = undefined;
  }

  /** A held key asks for each step early. Letting go takes back the one that has not begun. */
  private stop(): void {
    const { own, ownWalk, host } = this.director;
    if (own && ownWalk?.canStop(host.now())) this.errands.walk(own.glide.target);
  }
}
