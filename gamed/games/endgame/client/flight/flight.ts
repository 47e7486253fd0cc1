/** A first flight. It runs in the page alone, in place of a room that is waiting to start. */

import { Stored } from "@gamed/stored";
import { signal } from "@preact/signals";
import type { Head } from "../camera/head";
import type { Arena, Command } from "../messages.gen";
import type { Course } from "../model/course";
import type { Match } from "../model/match";
import type { Goal } from "../model/moment";
import { flown } from "../model/preferences";
import { blend } from "../net/smoothing";
import type { Controls } from "../sim/step";
import { scaled } from "../sim/vector";
import { copyOf, TICK_RATE, type World, worldOf } from "../sim/world";
import { SOUNDS } from "../sounds";
import { DUMMY, LEARNER, learnerOf, UP } from "./field";
import { LESSONS } from "./lessons";
import { type Mishap, School, type Turn } from "./school";

const TICK_MS = 1000 / TICK_RATE;
const MADE_UP_TICKS = 10; // After a longer pause of the page's, the rest of the time is dropped.

/** The room, and the lesson reached there, so that a reload goes on from it. */
const bookmark = new Stored("sessionStorage", "endgame.lesson");

export interface Progress {
  place: number;
  passed: boolean;
  mishap: Mishap | null;
  /** How often the scene has been set. */
  takes: number;
}

/** The lesson at which a flight in this room was left: none of them, once it has ended. */
export function placeReached({ host }: Match): number | null {
  const [room, place] = bookmark.value.split(" ").map(Number);
  return room === host.room.room && place !== undefined ? place : null;
}

export class Flight {
  /** The room's, as if its match had begun with this player and a dummy. */
  readonly arena: Arena;
  readonly progress = signal<Progress>({ place: 0, passed: false, mishap: null, takes: 0 });

  private readonly school: School;
  private before: World;
  private steppedAt: number;

  constructor(
    private readonly match: Match,
    room: Arena,
    private readonly head: Head,
    place: number,
  ) {
    const nobody = { seat: 0, name: "", bot: false, hits: 0, deaths: 0 };
    const members = room.crew.members.map(() => nobody);
    members[LEARNER] = room.crew.members.find(({ seat }) => match.isOwn(seat)) ?? nobody;
    members[DUMMY] = { ...nobody, name: "Dummy", bot: true };
    this.arena = { ...room, phase: "playing", crew: { ...room.crew, members } };
    this.school = new School(worldOf(room).laws, place, room.laws.box_booleits);
    this.before = copyOf(this.known);
    this.steppedAt = match.host.now();
  }

  get known(): World {
    return this.school.world;
  }

  begin(): void {
    this.show("staged");
  }

  /** Back to the room. It is not offered again. */
  end(finished: boolean): void {
    flown.value = 1;
    this.mark(finished ? LESSONS.length : -1);
    this.match.fly(null);
  }

  /** As a `Prediction` does, but there is nothing to send. */
  steer(ms: number, controls: () => Controls): Command[] {
    this.steppedAt = Math.max(this.steppedAt, ms - MADE_UP_TICKS * TICK_MS);
    while (ms - this.steppedAt >= TICK_MS && this.match.flight.value === this) {
      this.steppedAt += TICK_MS;
      this.before = copyOf(this.known);
      const turn = this.school.tick(controls());
      if (turn) this.show(turn);
    }
    return [];
  }

  worldAt(ms: number): World {
    return blend(this.before, this.known, Math.min((ms - this.steppedAt) / TICK_MS, 1));
  }

  goal(world: World, course: Course | null): Goal | null {
    return this.school.passed ? null : this.school.lesson.goal(world, course);
  }

  private show(turn: Turn): void {
    const { match, school } = this;
    const { place, passed, mishap } = school;
    if (turn === "finished") {
      match.host.play(SOUNDS.win);
      this.end(true);
      return;
    }
    if (turn === "passed") match.host.play(SOUNDS.lesson);
    if (turn === "staged") this.cut();
    if (turn === "staged" && mishap) match.host.play(SOUNDS.again);
    const takes = this.progress.peek().takes + Number(turn === "staged");
    this.progress.value = { place, passed, mishap, takes };
    this.mark(place);
  }

  /** To a new scene. A pilot who stands faces the middle, and one who drifts faces ahead. */
  private cut(): void {
    const { pos, vel, ground, up } = learnerOf(this.known);
    this.before = copyOf(this.known);
    this.match.fly(this);
    if (ground === null) this.head.place({ id: -1, up: UP, standing: false }, vel);
    else this.head.place({ id: ground, up, standing: true }, scaled(pos, -1));
  }

  private mark(place: number): void {
    bookmark.value = `${this.match.host.room.room} ${place}`;
  }
}
