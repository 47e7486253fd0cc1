/** The room as it is shown, which trails the server's by the step that is being walked. */

import type {
  Action,
  Fighter,
  Frame,
  Furniture,
  Layout,
  Look,
  Performing,
  Play,
  Pose,
  Scene,
  Seating,
  Snowball,
} from "../messages.gen";
import { Cues } from "./cues";
import { known, type Performer } from "./gestures";
import { Beat, Glide, type Stance, TICK_MS } from "./glide";
import { distance, type Place } from "./iso";
import { type Item, isTimer, type Kind } from "./item";
import { teamOf } from "./teams";
import { Terrain } from "./terrain";

const SCORED = 2;

export interface Avatar extends Performer {
  seat: number;
  glide: Glide;
  look: Look;
  effect: number;
  team?: string;
}

/** A football or a puck. */
export interface Ball {
  item: Item;
  glide: Glide;
  /** When it was last put back for a kick-off. */
  droppedAt: number;
}

interface Teleport {
  seat: number;
  from: Place;
  to: Place;
  at: number;
}

/** What a frame has brought about that deserves a show. */
export interface Changes {
  teleports: Teleport[];
  redressed: Avatar[];
  recruits: Avatar[];
  /** Items that take another state. */
  switched: Item[];
  /** As it was before. */
  play: Play;
}

const stanceOf = ({ x, y, z, rotation }: Furniture | Item): Stance => ({
  x,
  y,
  z,
  direction: rotation,
});

export class Room {
  readonly items = new Map<number, Item>();
  readonly balls = new Map<number, Ball>();
  readonly avatars = new Map<number, Avatar>();
  readonly cues = new Cues();
  readonly actions: readonly Action[];
  readonly kinds: readonly Kind[];
  layout: Layout;
  terrain: Terrain;
  play: Play;
  /** Those that have just burst stay, with no fuse, until the burst is shown. */
  snowballs: Snowball[];
  /** When the fuses last burnt down. */
  fusesAt = -Infinity;
  /** Counts the changes to the states of items. */
  revision = 0;
  /** When the latest steps begin. */
  stepsAt = 0;
  private readonly beat = new Beat();
  private tick?: number;

  constructor(scene: Scene) {
    this.actions = scene.actions;
    this.kinds = scene.kinds;
    this.layout = scene.layout;
    this.play = scene.play;
    this.snowballs = scene.play.snowballs;
    for (const furniture of scene.items) this.place(furniture);
    this.terrain = new Terrain(this.layout, this.items.values());
    this.admit(scene);
  }

  /** When the latest steps are near enough done for their outcome to show. */
  get outcomeAt(): number {
    return this.stepsAt + TICK_MS * 0.7;
  }

  item(id: number): Item | undefined {
    return this.items.get(id) ?? this.balls.get(id)?.item;
  }

  fighter(seat: number): Fighter | undefined {
    return this.play.fighters.find((fighter) => fighter.seat === seat);
  }

  apply(frame: Frame, now: number): Changes {
    const news = this.compare(frame);
    // Between ticks it is a builder who moves things, and that should show at once.
    const ticked = frame.tick !== this.tick;
    this.tick = frame.tick;
    const sliding = new Set(ticked ? frame.items.filter((item) => this.isStep(item)) : []);
    const walking = frame.poses.some((pose) => this.avatars.get(pose.seat)?.glide.isStepTo(pose));
    if (walking || sliding.size > 0) this.stepsAt = this.beat.next(now);

    for (const seat of frame.gone) this.avatars.delete(seat);
    const teleports = frame.poses.flatMap((pose) => this.pose(pose, now) ?? []);
    for (const look of frame.looks) this.change(look.seat, { look });

    for (const id of frame.removed) {
      this.items.delete(id);
      this.balls.delete(id);
    }
    const moved = frame.items.filter((item) => this.update(item, sliding.has(item), now));
    this.layout = frame.layout ?? this.layout;
    if (moved.length > 0 || frame.removed.length > 0 || frame.layout) {
      this.terrain = new Terrain(this.layout, this.items.values());
    }
    this.admit(frame);
    if (frame.play) this.follow(frame.play, now);
    return { ...news, teleports };
  }

  markSeats({ kinds }: Seating): void {
    for (const kind of this.kinds) kind.seat = kinds.includes(kind.name);
  }

  perform({ performers }: Performing): void {
    for (const { seat, gesture } of performers) {
      Object.assign(this.avatars.get(seat) ?? {}, { gesture: known(gesture) });
    }
  }

  private compare({ looks, poses, items }: Frame): Omit<Changes, "teleports"> {
    const differing = <Sent extends { seat: number }>(
      sent: Sent[],
      differs: (old: Avatar, sent: Sent) => boolean,
    ) =>
      sent.flatMap((one) => {
        const avatar = this.avatars.get(one.seat);
        return avatar && differs(avatar, one) ? [avatar] : [];
      });
    return {
      redressed: differing(looks, (old, { worn }) => old.look.worn !== worn),
      recruits: differing(poses, (old, { team }) => team > 0 && old.team !== teamOf(team)),
      switched: items.flatMap(({ id, state }) => {
        const item = this.items.get(id);
        return item && item.state !== state ? [item] : [];
      }),
      play: this.play,
    };
  }

  private admit({ poses, looks, kits }: Frame | Scene): void {
    for (const look of looks) {
      const pose = poses.find(({ seat }) => seat === look.seat);
      if (!pose || this.avatars.has(look.seat)) continue;
      const { seat, effect, team } = pose;
      this.avatars.set(seat, { seat, glide: new Glide(pose), look, effect, team: teamOf(team) });
    }
    for (const { gate, figure } of kits) Object.assign(this.items.get(gate) ?? {}, { kit: figure });
  }

  private follow({ phase, seconds, sides, fighters, snowballs }: Play, now: number): void {
    const burnt = this.play.snowballs.filter(({ fuse_ticks }) => fuse_ticks === 1);
    this.snowballs = [...snowballs, ...burnt.map((ball) => ({ ...ball, fuse_ticks: 0 }))];
    this.fusesAt = now;
    this.play = { ...this.play, phase, seconds, snowballs };
    this.cues.add(this.outcomeAt, () => {
      this.play = { ...this.play, sides, fighters };
      this.snowballs = this.snowballs.filter(({ fuse_ticks }) => fuse_ticks > 0);
    });
  }

  private pose(pose: Pose, now: number): Teleport | undefined {
    const { seat, effect, team } = pose;
    const glide = this.avatars.get(seat)?.glide;
    if (!glide) return undefined;
    this.change(seat, { effect, team: teamOf(team) });
    const from = glide.target;
    if (glide.isStepTo(pose)) {
      glide.step(pose, now, this.stepsAt);
      return undefined;
    }
    const at = glide.jump(pose, now);
    return distance(from, pose) > 1 ? { seat, from, to: pose, at } : undefined;
  }

  private change(seat: number, changes: Partial<Avatar>): void {
    const avatar = this.avatars.get(seat);
    if (avatar) this.cues.add(this.outcomeAt, () => Object.assign(avatar, changes));
  }

  private isStep(furniture: Furniture): boolean {
    const item = this.item(furniture.id);
    if (!item || (item.kind.loose && item.state === SCORED)) return false;
    return distance(item, furniture) === 1;
  }

  /** Follows an item's change, and says whether the terrain has changed with it. */
  private update(furniture: Furniture, sliding: boolean, now: number): boolean {
    const item = this.item(furniture.id);
    if (!item) {
      this.place(furniture);
      return true;
    }
    const { x, y, z, layer, rotation, state } = furniture;
    const shifted = distance(item, furniture) > 0 || item.z !== z;
    const restacked = shifted || item.layer !== layer || item.rotation !== rotation;
    const ball = this.balls.get(item.id);
    if (sliding) {
      item.glide = ball?.glide ?? item.glide ?? new Glide(stanceOf(item));
      item.glide.step(stanceOf(furniture), now, this.stepsAt);
    } else if (shifted && ball) ball.droppedAt = ball.glide.jump(stanceOf(furniture), now);
    else if (shifted) item.glide = undefined;
    Object.assign(item, { x, y, z, layer, rotation });
    if (ball) item.state = state;
    else {
      this.cues.add(isTimer(item) ? now : this.outcomeAt, () => {
        item.state = state;
        this.revision++;
      });
    }
    return restacked && !ball;
  }

  private place(furniture: Furniture): void {
    const kind = this.kinds[furniture.kind];
    if (!kind) return;
    const item = { ...furniture, kind, kit: "", litUntil: 0 };
    if (!kind.loose) this.items.set(item.id, item);
    else this.balls.set(item.id, { item, glide: new Glide(stanceOf(item)), droppedAt: -Infinity });
  }
}
