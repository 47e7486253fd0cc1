/** The player's own walk, as it is expected to go, so that the figure need not wait for a tick. */

import type { Frame } from "../messages.gen";
import { type Glide, TICK_MS } from "./glide";
import { distance, type Tile, towards } from "./iso";
import { footingOf } from "./paths";
import type { Room } from "./room";
import { findWay } from "./seats";
import type { Cell } from "./terrain";

const SILENCE_MS = 5 * TICK_MS;
const LONGEST_WAIT_TICKS = 2;
const JITTER_MS = 80;

export class Walk {
  /** The steps that the server has yet to take. */
  path: Cell[] = [];
  /** The goals that the server has not answered, oldest first. It answers each in turn. */
  private asked: { goal: Tile; at: number }[] = [];
  private accepted?: Tile;
  private here: Tile;
  private cameFrom?: Tile;
  private idleTicks = 0;
  private roundTrip = 0;
  private tick?: number;

  constructor(
    private readonly room: Room,
    private readonly glide: Glide,
    private tickedAt: number,
  ) {
    this.here = glide.target;
  }

  get goal(): Tile | undefined {
    return this.path.at(-1) ?? this.accepted;
  }

  ask(goal: Tile, now: number): void {
    this.asked.push({ goal, at: now });
    this.plan(now);
  }

  accept(goal: Tile, now: number): void {
    const expected = this.answer(now);
    this.accepted = distance(goal, this.here) > 0 ? goal : undefined;
    this.idleTicks = 0;
    if (!expected) this.plan(now);
  }

  /** Gives the goal that was refused. The walk before it goes on. */
  refuse(now: number): Tile | undefined {
    const goal = this.answer(now);
    this.plan(now);
    return goal;
  }

  /** Follows a frame that the room has taken in. */
  follow({ tick }: Frame, now: number): void {
    const moved = distance(this.here, this.glide.target);
    if (moved) this.cameFrom = moved === 1 ? this.here : undefined;
    this.here = this.glide.target;
    if (tick !== this.tick) {
      [this.tick, this.tickedAt] = [tick, now];
      this.idleTicks = moved ? 0 : this.idleTicks + 1;
    }
    const arrived = this.accepted && distance(this.accepted, this.here) === 0;
    if (arrived || moved > 1 || this.idleTicks > LONGEST_WAIT_TICKS) this.accepted = undefined;
    const [next, ...rest] = this.path;
    if (this.accepted && this.asked.length === 0 && next && distance(next, this.here) === 0) {
      this.path = rest;
      this.lean(now);
    } else this.plan(now);
  }

  /** Gives up on a server that says nothing. */
  expire(now: number): void {
    if (now - (this.asked[0]?.at ?? this.tickedAt) < SILENCE_MS) return;
    if (this.asked.length === 0 && !this.accepted) return;
    [this.asked, this.accepted] = [[], undefined];
    this.plan(now);
  }

  /** Whether the next step has not begun to show, and a command would be in time to stop it. */
  canStop(now: number): boolean {
    const inTime = now + this.roundTrip + JITTER_MS < this.tickedAt + TICK_MS;
    return inTime && this.path.length > 0 && this.glide.isUnderWay(now);
  }

  private answer(now: number): Tile | undefined {
    const oldest = this.asked.shift();
    if (oldest) this.roundTrip += (now - oldest.at - this.roundTrip) / 2;
    return oldest?.goal;
  }

  private plan(now: number): void {
    const goals = [this.accepted ?? [], this.asked.map(({ goal }) => goal)].flat();
    let path: Cell[] | undefined;
    for (const goal of goals.reverse()) {
      path ??= findWay(this.room.terrain, this.here, goal, this.standing(now), this.cameFrom);
    }
    this.path = path ?? [];
    this.lean(now);
  }

  private lean(now: number): void {
    const [next] = this.path;
    const latest = this.asked.at(-1);
    const heldUp = !latest && this.idleTicks > 0;
    if (!next || heldUp || this.standing(now).some((tile) => distance(tile, next) === 0)) {
      this.glide.recall(now);
      return;
    }
    const heardAt = Math.max(now, (latest?.at ?? 0) + this.roundTrip);
    const ticks = Math.max(1, Math.ceil((heardAt - this.tickedAt) / TICK_MS));
    const { x, y } = next;
    const z = this.room.terrain.seatAt(next)?.z ?? footingOf(next);
    const stance = { x, y, z, direction: towards(this.here, next) };
    this.glide.lean(stance, now, this.tickedAt + ticks * TICK_MS);
  }

  /** Paths go round those who stand still, except in the door. */
  private standing(now: number): Tile[] {
    const { avatars, terrain } = this.room;
    return [...avatars.values()]
      .filter(({ glide }) => glide !== this.glide && !glide.isUnderWay(now))
      .map(({ glide }) => glide.target)
      .filter((tile) => distance(tile, terrain.door) > 0);
  }
}
