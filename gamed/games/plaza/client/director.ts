/** Follows the server: keeps the room, and times sounds and celebrations to what is seen. */

import type { Host } from "@gamed/game";
import type { Event as CoreEvent } from "@gamed/messages.gen";
import { signal } from "@preact/signals";
import { ALARM, GOLD, teamColour, WHITE } from "./art/colour";
import type { Command, Event, Frame, Goal, Tag } from "./messages.gen";
import { commands, decode, encode } from "./messages.gen";
import { TICK_MS } from "./model/glide";
import { distance, type Place, type Point, type Tile } from "./model/iso";
import { type Avatar, Room } from "./model/room";
import { SOUNDS } from "./sounds";
import { type Status, statusOf } from "./status";
import type { Bubbles } from "./view/bubbles";
import type { Stage } from "./view/stage";

const ANNOUNCED_MS = 3000;
const WALK_ENDED_MS = TICK_MS * 2.5;

export interface Announcement {
  id: number;
  headline: string;
  detail: string;
  /** A team's colour, `tag` or `time`. */
  tone: string;
  at: number;
}

export class Director {
  room?: Room;
  readonly status = signal<Status>({ boards: [], football: false, tag: false });
  /** The latest of each tone, so that a tag in one corner does not wipe out a goal in another. */
  readonly announcements = signal<Announcement[]>([]);
  /** The scoreboard whose menu is open, and where on the screen. */
  readonly menu = signal<{ item: number; point: Point } | undefined>(undefined);
  private asked?: Tile;
  private walkedAt = 0;
  private announced = 0;

  constructor(
    readonly host: Host,
    private readonly stage: Stage,
    private readonly bubbles: Bubbles,
  ) {}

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
    this.asked = { x, y };
    this.stage.camera.following = true;
    this.send({ type: "Walk", x, y });
  }

  advance(now: number, changed = false): void {
    const { room, own } = this;
    if (!room) return;
    if (room.cues.run(now) || changed) this.status.value = statusOf(room, own, now);
    const fresh = this.announcements.value.filter(({ at }) => now - at < ANNOUNCED_MS);
    if (fresh.length < this.announcements.value.length) this.announcements.value = fresh;
    const { marks } = this.stage;
    const arrived =
      own && marks.destination && distance(own.glide.at(now), marks.destination) < 0.2;
    if (arrived || now - this.walkedAt > WALK_ENDED_MS) marks.destination = undefined;
  }

  private hearCore(event: CoreEvent): boolean {
    const now = this.host.now();
    if (event.type === "Roster") {
      this.stage.overhead.occupants = new Map(event.occupants.map((one) => [one.seat, one]));
    } else if (event.type === "Said" && event.seat !== 0) {
      this.bubbles.say(event.seat, event.text, now);
    } else if (event.type === "Refused" && event.command === commands.Walk.id) {
      if (event.reason !== "unreachable" || !this.asked) return false;
      this.stage.marks.refusal = { tile: this.asked, at: now };
      return true;
    }
    return false;
  }

  private hear(event: Event, now: number): void {
    if (event.type === "Scene") {
      this.room = new Room(event);
      this.stage.marks.destination = undefined;
    }
    const { room } = this;
    if (!room) return;
    if (event.type === "Frame") this.follow(room, event, now);
    // Someone who comes back to the tab should meet the present, and no stale fanfare.
    else if (!document.hidden) this.react(room, event, now);
  }

  private react(room: Room, event: Event, now: number): void {
    switch (event.type) {
      case "Heading":
        this.stage.marks.destination = event;
        this.walkedAt = now;
        break;
      case "Kick":
        room.cues.add(room.stepsAt, () => this.host.play(SOUNDS.kick));
        break;
      case "Goal":
        room.cues.add(room.outcomeAt, () => this.cheerGoal(room, event));
        break;
      case "Tag":
        room.cues.add(room.outcomeAt, () => this.cheerTag(room, event));
        break;
      case "Result":
        this.announce("Time's up!", "", "time");
        this.host.play(SOUNDS.timeUp);
        break;
    }
  }

  private follow(room: Room, frame: Frame, now: number): void {
    const { seat } = this.host.room;
    const redressed = frame.looks.flatMap(({ seat, worn }) => {
      const avatar = room.avatars.get(seat);
      return avatar && avatar.look.worn !== worn ? [avatar] : [];
    });
    room.apply(frame, now);
    if (frame.poses.some((pose) => pose.seat === seat)) this.walkedAt = now;
    for (const avatar of redressed) {
      room.cues.add(room.outcomeAt, () => {
        this.throwConfetti(avatar.glide.at(this.host.now()), [WHITE, GOLD], 12);
        if (avatar.seat === seat) this.host.play(SOUNDS.kit);
      });
    }
  }

  private cheerGoal(room: Room, { seat, ball, colour }: Goal): void {
    const net = room.balls.get(ball)?.glide.at(this.host.now());
    if (net) this.throwConfetti(net, [teamColour(colour), WHITE, GOLD], 70);
    this.announce("Goal!", `${this.nameOf(seat)} scores`, colour);
    this.host.play(SOUNDS.goal);
  }

  private cheerTag(room: Room, { tagger, tagged }: Tag): void {
    const caught = room.avatars.get(tagged)?.glide.target;
    if (caught) this.throwConfetti(caught, [ALARM, WHITE], 20);
    const involved = [tagger, tagged].includes(this.host.room.seat);
    this.announce("", `${this.nameOf(tagger)} tagged ${this.nameOf(tagged)}`, "tag");
    this.host.play(involved ? SOUNDS.tag : SOUNDS.tag.map((tone) => ({ ...tone, volume: 0.1 })));
  }

  private throwConfetti(place: Place, colours: readonly string[], scraps: number): void {
    this.stage.confetti.burst(place, colours, scraps, this.host.now());
  }

  private announce(headline: string, detail: string, tone: string): void {
    const earlier = this.announcements.value;
    const id = ++this.announced;
    this.announcements.value = [
      ...earlier.filter((one) => one.tone !== tone),
      { id, headline, detail, tone, at: this.host.now() },
    ];
  }

  private nameOf(seat: number): string {
    return this.stage.overhead.occupants.get(seat)?.name ?? "Someone";
  }
}
