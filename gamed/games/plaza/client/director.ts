/** Follows the server: keeps the room, and what the panels show of it. */

import type { Host } from "@gamed/game";
import type { Event as CoreEvent, Occupant } from "@gamed/messages.gen";
import { signal } from "@preact/signals";
import { themeOf } from "./art/themes";
import { Fanfare } from "./fanfare";
import type { Command, Event, Frame, Workshop } from "./messages.gen";
import { commands, decode, encode } from "./messages.gen";
import { effectOf } from "./model/effects";
import type { Point, Tile } from "./model/iso";
import { type Avatar, Room } from "./model/room";
import { Walk } from "./model/walk";
import { type Status, statusOf } from "./status";
import type { Bubbles } from "./view/bubbles";
import type { Stage } from "./view/stage";

export class Director {
  room?: Room;
  /** Only someone with a figure has one. */
  ownWalk?: Walk;
  readonly fanfare: Fanfare;
  readonly status = signal<Status | undefined>(undefined);
  /** The scoreboard whose menu is open, and where on the screen. */
  readonly menu = signal<{ item: number; point: Point } | undefined>(undefined);
  /** The figure whose card is open, and where on the screen. */
  readonly card = signal<{ occupant: Occupant; point: Point } | undefined>(undefined);
  /** Only someone who may build has one. */
  readonly workshop = signal<Workshop | null>(null);
  readonly theme = signal("park");
  readonly redoable = signal(0);
  readonly building = signal(false);
  /** They hear each event once the room has taken it in. */
  readonly listeners = new Set<(event: Event) => void>();

  constructor(
    readonly host: Host,
    readonly stage: Stage,
    private readonly bubbles: Bubbles,
  ) {
    this.fanfare = new Fanfare(host, stage);
  }

  get own(): Avatar | undefined {
    return this.room?.avatars.get(this.host.room.seat);
  }

  listen(): void {
    this.host.onCore((event) => this.hearCore(event));
    this.host.onMessage((payload) => {
      const event = decode(payload);
      const now = this.host.now();
      if (event) this.hear(event, now);
      // A hidden tab paints nothing, and must keep up all the same.
      this.advance(now, true);
    });
  }

  send(command: Command): void {
    this.host.send(encode(command));
  }

  walk({ x, y }: Tile): void {
    if (effectOf(this.own?.effect ?? 0).frozen) return;
    this.ownWalk?.ask({ x, y }, this.host.now());
    this.stage.camera.following = true;
    this.send({ type: "Walk", x, y });
  }

  advance(now: number, changed = false): void {
    const { room, own } = this;
    if (!room) return;
    if (room.cues.run(now) || changed) {
      this.status.value = statusOf(room, own, now);
      this.host.offerTeamChat(own?.team ? "everyone" : null);
    }
    this.fanfare.expire(room, now);
    this.ownWalk?.expire(now);
  }

  private hearCore(event: CoreEvent): boolean {
    const now = this.host.now();
    if (event.type === "Aborted" || event.type === "Stakes") {
      this.fanfare.aborted.value = event.type === "Aborted";
    } else if (event.type === "Roster") {
      this.stage.overhead.occupants = new Map(event.occupants.map((one) => [one.seat, one]));
    } else if (event.type === "Said" && event.seat !== 0) {
      this.bubbles.say(event.seat, event.text, now);
    } else if (event.type === "Refused" && event.command === commands.Walk.id) {
      const tile = this.ownWalk?.refuse(now);
      if (event.reason !== "unreachable" || !tile) return event.reason === "frozen";
      this.stage.marks.refusal = { tile, at: now };
      return true;
    }
    return false;
  }

  private hear(event: Event, now: number): void {
    if (event.type === "Scene") {
      this.room = new Room(event);
      this.workshop.value = event.workshop;
      this.building.value &&= event.workshop !== null;
      this.ownWalk = undefined;
    }
    if (event.type === "Theme") {
      this.theme.value = event.name;
      this.stage.decorate(themeOf(event.name));
    }
    if (event.type === "Redoable") this.redoable.value = event.changes;
    const { room } = this;
    if (!room) return;
    if (event.type === "Frame") this.follow(room, event, now);
    else if (event.type === "Seating") room.markSeats(event);
    else if (event.type === "Performing") room.perform(event);
    else if (event.type === "Heading") this.ownWalk?.accept(event, now);
    else this.fanfare.hear(room, event);
    if (this.own) this.ownWalk ??= new Walk(room, this.own.glide, now);
    for (const listener of this.listeners) listener(event);
  }

  private follow(room: Room, frame: Frame, now: number): void {
    const changes = room.apply(frame, now);
    this.ownWalk?.follow(frame, now);
    this.fanfare.follow(room, frame, changes);
  }
}
