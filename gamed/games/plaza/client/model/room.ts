/** The room as it is shown, which trails the server's by the step that is being walked. */

import type { Action, Frame, Furniture, Look, Pose, Scene } from "../messages.gen";
import { Cues } from "./cues";
import { Beat, Glide, type Stance, TICK_MS } from "./glide";
import { distance } from "./iso";
import { type Item, isBall, isTimer } from "./item";
import { Terrain } from "./terrain";

const SCORED = 2;

export interface Avatar {
  seat: number;
  glide: Glide;
  look: Look;
  effect: number;
}

export interface Ball {
  id: number;
  glide: Glide;
  scored: boolean;
  /** When it was last put back for a kick-off. */
  droppedAt: number;
}

const stanceOf = ({ x, y, z, rotation }: Furniture): Stance => ({ x, y, z, direction: rotation });

export class Room {
  readonly items = new Map<number, Item>();
  readonly balls = new Map<number, Ball>();
  readonly avatars = new Map<number, Avatar>();
  readonly cues = new Cues();
  readonly actions: readonly Action[];
  terrain: Terrain;
  timerRunning: boolean;
  /** When the latest steps begin. */
  stepsAt = 0;
  private readonly beat = new Beat();

  constructor(private readonly scene: Scene) {
    this.actions = scene.actions;
    this.timerRunning = scene.play.phase === "running";
    for (const furniture of scene.items) this.place(furniture);
    this.terrain = this.survey();
    this.admit(scene);
  }

  /** When the latest steps are near enough done for their outcome to show. */
  get outcomeAt(): number {
    return this.stepsAt + TICK_MS * 0.7;
  }

  apply(frame: Frame, now: number): void {
    const stepping =
      frame.poses.some((pose) => this.avatars.get(pose.seat)?.glide.isStepTo(pose)) ||
      frame.items.some((item) => this.isRoll(item));
    if (stepping) this.stepsAt = this.beat.next(now);

    for (const seat of frame.gone) this.avatars.delete(seat);
    for (const pose of frame.poses) this.pose(pose, now);
    for (const look of frame.looks) this.change(look.seat, { look });
    this.admit(frame);

    const moved = frame.items.filter((furniture) => !this.update(furniture, now));
    for (const furniture of moved) this.place(furniture);
    if (moved.length > 0) this.terrain = this.survey();
    if (frame.play) this.timerRunning = frame.play.phase === "running";
  }

  private admit({ poses, looks }: Frame | Scene): void {
    for (const look of looks) {
      const pose = poses.find(({ seat }) => seat === look.seat);
      if (!pose || this.avatars.has(look.seat)) continue;
      const { seat, effect } = pose;
      this.avatars.set(seat, { seat, glide: new Glide(pose), look, effect });
    }
  }

  private pose(pose: Pose, now: number): void {
    const glide = this.avatars.get(pose.seat)?.glide;
    if (glide?.isStepTo(pose)) glide.step(pose, now, this.stepsAt);
    else glide?.jump(pose, now);
    this.change(pose.seat, { effect: pose.effect });
  }

  private change(seat: number, changes: Partial<Avatar>): void {
    const avatar = this.avatars.get(seat);
    if (avatar) this.cues.add(this.outcomeAt, () => Object.assign(avatar, changes));
  }

  /** Follows an item's change, unless it is new or stands somewhere else. */
  private update(furniture: Furniture, now: number): boolean {
    const ball = this.balls.get(furniture.id);
    if (ball) {
      this.roll(ball, furniture, now);
      return true;
    }
    const item = this.items.get(furniture.id);
    if (!item || distance(item, furniture) > 0 || item.z !== furniture.z) return false;
    const { state, rotation } = furniture;
    this.cues.add(isTimer(item) ? now : this.outcomeAt, () => {
      Object.assign(item, { state, rotation });
    });
    return true;
  }

  private isRoll(furniture: Furniture): boolean {
    const ball = this.balls.get(furniture.id);
    return ball !== undefined && !ball.scored && ball.glide.isStepTo(furniture);
  }

  private roll(ball: Ball, furniture: Furniture, now: number): void {
    if (this.isRoll(furniture)) ball.glide.step(stanceOf(furniture), now, this.stepsAt);
    else if (distance(ball.glide.target, furniture) > 0) {
      ball.droppedAt = ball.glide.jump(stanceOf(furniture), now);
    }
    ball.scored = furniture.state === SCORED;
  }

  private place(furniture: Furniture): void {
    const { id, state } = furniture;
    const kind = this.scene.kinds[furniture.kind];
    if (!kind) return;
    const kit = this.scene.kits.find(({ gate }) => gate === id)?.figure ?? "";
    const item = { ...furniture, kind, kit, litUntil: 0 };
    if (isBall(item)) {
      const glide = new Glide(stanceOf(furniture));
      this.balls.set(id, { id, glide, scored: state === SCORED, droppedAt: -Infinity });
    } else this.items.set(id, item);
  }

  private survey(): Terrain {
    const { plan, door_x, door_y } = this.scene.layout;
    return new Terrain(plan, { x: door_x, y: door_y }, this.items.values());
  }
}
