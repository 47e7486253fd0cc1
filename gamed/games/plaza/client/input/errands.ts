/** What takes more than one command: walking to a gate, or up to a thing in order to use it. */

import { signal } from "@preact/signals";
import type { Director } from "../director";
import type { Action } from "../messages.gen";
import { isIce } from "../model/freeze";
import { distance, nearest, neighbours, type Tile } from "../model/iso";
import { colourOf, type Item, isTeamGate } from "../model/item";
import type { Avatar, Room } from "../model/room";
import { teamOf } from "../model/teams";
import { wayTo } from "./route";
import { bestThrow, canThrow } from "./throwing";

const PATIENCE_TICKS = 8;

/** The steps that are left, or nothing once it is done. */
type Errand = (room: Room, own: Avatar) => Tile[] | undefined;

export class Errands {
  /** The team whose gate the player is on the way to. */
  readonly joining = signal<string | undefined>(undefined);
  /** The steps after the one that has been asked for. */
  onward: Tile[] = [];
  private errand?: Errand;
  private last = { tick: 0, idleTicks: 0 };
  /** The server's word, which the avatar shows a moment later. */
  private team?: string;

  constructor(private readonly director: Director) {
    director.listeners.add((event) => {
      if (event.type !== "Frame" && event.type !== "Scene") return;
      const pose = event.poses.find(({ seat }) => seat === director.host.room.seat);
      if (pose) this.team = teamOf(pose.team);
      if (event.type === "Scene" || event.tick === this.last.tick) return;
      this.last = { tick: event.tick, idleTicks: pose ? 0 : this.last.idleTicks + 1 };
      if (this.last.idleTicks > PATIENCE_TICKS) this.cancel();
      this.pursue();
    });
  }

  walk(tile: Tile): void {
    this.cancel();
    this.director.walk(tile);
  }

  /** Goes through a team's gate and on into the arena, which leaves the gate free for others. */
  join(team: string): void {
    this.begin((room, own) => {
      const here = own.glide.target;
      const gates = room.terrain.standing.filter(isTeamGate);
      if (this.team !== team && room.play.phase === "idle") {
        const its = gates.filter((gate) => colourOf(gate) === team);
        const isGate = (tile: Tile) => its.some((gate) => distance(gate, tile) === 0);
        return wayTo(room, own, isGate) ?? [nearest(here, its) ?? []].flat();
      }
      const isInside = (tile: Tile) => {
        const top = room.terrain.topAt(tile);
        const floors = ["banzai_tile", `football_spot_${team}`];
        const inArena = top !== undefined && (floors.includes(top.kind.name) || isIce(top));
        return inArena && gates.every((gate) => distance(gate, tile) > 1);
      };
      return this.team === team && !isInside(here) ? wayTo(room, own, isInside) : undefined;
    });
    if (!this.errand) return;
    this.joining.value = team;
    this.director.send({ type: "Approach", team });
  }

  /** Uses an item from the next tile. */
  use(item: Item, action: Action): void {
    this.begin((room, own) => {
      const isBeside = (tile: Tile) => distance(tile, item) <= 1;
      if (!isBeside(own.glide.target)) return wayTo(room, own, isBeside) ?? [item];
      if (action !== "throw" || canThrow(room, own)) this.work(item, action);
      return undefined;
    });
  }

  /** Throws where it does the most good, or else presses a switch. The walk goes on. */
  act(): void {
    const { room, own } = this.director;
    if (!room || !own) return;
    const ice = canThrow(room, own) ? bestThrow(room, own) : undefined;
    const around = neighbours(own.glide.target).map((tile) => room.terrain.topAt(tile));
    const lever = around.find((item) => item?.kind.actions.includes("press"));
    if (ice) this.work(ice, "throw");
    else if (lever) this.work(lever, "press");
  }

  private work({ id, x, y }: Item, action: Action): void {
    const { director } = this;
    director.stage.marks.used = { tile: { x, y }, at: director.host.now() };
    director.send({ type: "Use", item: id, action });
  }

  private begin(errand: Errand): void {
    this.cancel();
    this.errand = errand;
    this.last.idleTicks = 0;
    this.pursue();
  }

  private pursue(): void {
    const { room, own } = this.director;
    const [goal, ...onward] = (room && own && this.errand?.(room, own)) ?? [];
    this.onward = onward;
    if (goal) this.director.walk(goal);
    else this.cancel();
  }

  private cancel(): void {
    const abandoned = this.joining.value && this.joining.value !== this.team;
    if (abandoned) this.director.send({ type: "Approach", team: "" });
    this.errand = this.joining.value = undefined;
    this.onward = [];
  }
}
