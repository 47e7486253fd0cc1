/**
 * The world as this player sees it: the server's latest, run on to the tick that their inputs are
 * for. Their own pilot follows those inputs, and the others keep walking as they were.
 */

import type { Arena, Command, Frame } from "../messages.gen";
import { type Controls, coast, step } from "../sim/step";
import { length, scaled, sub, unit, vector } from "../sim/vector";
import { copyOf, Key, overwrite, type Pilot, type World, worldOf } from "../sim/world";
import { Clock } from "./clock";
import { blend, Smoothing } from "./smoothing";

const AIM_SCALE = 32_767;
const HORIZON_TICKS = 18; // With no frame for this long, the world stops and waits.
const MADE_UP_TICKS = 4; // After a longer pause of ours, the inputs that it missed are not sent.
const LATE_TICKS = 10; // The server ignores an input that is later than this.
const TAPS = Key.boost | Key.shoot;

export class Prediction {
  /** How far the last frame moved the guess at this player's own pilot. */
  correction = 0;
  /** The world as the server last had it. */
  readonly known: World;

  private readonly running: boolean;
  private inputs = new Map<number, Controls>();
  private sent = 0;
  private guesses: World[] = [];
  private readonly clock: Clock;
  private readonly smoothing = new Smoothing();

  /**
   * Make a new one for each `Arena`, with the one from `before`. `me` is null for a spectator, and
   * times are milliseconds.
   */
  constructor(
    arena: Arena,
    private readonly me: number | null,
    ms: number,
    before?: Prediction,
  ) {
    this.known = worldOf(arena);
    this.running = arena.phase === "playing";
    this.clock = new Clock(me !== null);
    this.clock.frameArrived(this.known.tick, ms);
    const steeredLately = (arena.frame.pilots[me ?? -1]?.ack ?? -Infinity) >= -HORIZON_TICKS;
    const sameMatch = before?.running && before.known.tick <= this.known.tick;
    if (this.running && steeredLately && sameMatch && before.me === me) this.carryOn(before, ms);
  }

  frameArrived(frame: Frame, ms: number): void {
    const before = this.guessAt(ms);
    const own = this.ownPosition();
    while (this.known.tick < frame.tick) coast(this.known);
    overwrite(this.known, frame);
    this.clock.frameArrived(frame.tick, ms);
    const ack = frame.pilots[this.me ?? -1]?.ack;
    if (ack !== undefined) {
      this.clock.acknowledged(frame.tick, ack);
      for (const tick of this.inputs.keys()) {
        const lost = tick < frame.tick - HORIZON_TICKS;
        if (lost || tick <= frame.tick + Math.min(ack, 0)) this.inputs.delete(tick);
      }
    }
    this.guesses = [];
    if (before.tick >= frame.tick) this.smoothing.correct(before, this.blendAt(before.tick), ms);
    const corrected = this.ownPosition();
    this.correction = own && corrected ? length(sub(own, corrected)) : 0;
  }

  /** Call it often. It asks for the controls once for each tick that begins, and gives the inputs. */
  steer(ms: number, controls: () => Controls): Command[] {
    if (!this.running || this.me === null) return [];
    const due = Math.floor(this.tickAt(ms)) + 1;
    if (due - this.sent > MADE_UP_TICKS) {
      this.sent = due - 1;
      this.clock.distrustUntil(due + 1);
    }
    const commands: Command[] = [];
    while (this.sent < due) {
      const { keys, aim, speed } = controls();
      const exact = scaled(unit(aim), AIM_SCALE);
      const heading = vector(Math.round(exact.x), Math.round(exact.y), Math.round(exact.z));
      this.inputs.set(++this.sent, { keys, aim: heading, speed });
      this.guesses.splice(Math.max(this.sent - this.known.tick, 0));
      commands.push({ type: "Steer", tick: this.sent, keys, ...heading, speed });
    }
    return commands;
  }

  /** What to draw. Its `tick` has a fraction, and the caller may keep it or change it. */
  worldAt(ms: number): World {
    return this.smoothing.apply(this.guessAt(ms), ms);
  }

  /**
   * The room has moved, or we have. The server will use the inputs that were sent meanwhile, and
   * would drop any other for the same ticks.
   */
  private carryOn(before: Prediction, ms: number): void {
    [this.inputs, this.sent, this.clock.lead] = [before.inputs, before.sent, before.clock.lead];
    this.clock.distrustUntil(this.sent + 1);
    this.smoothing.correct(before.worldAt(ms), this.guessAt(ms), ms);
  }

  private tickAt(ms: number): number {
    const { tick } = this.known;
    return Math.min(Math.max(this.clock.read(ms), tick), tick + HORIZON_TICKS);
  }

  private guessAt(ms: number): World {
    return this.running ? this.blendAt(this.tickAt(ms)) : copyOf(this.known);
  }

  private blendAt(tick: number): World {
    const whole = Math.floor(tick);
    return blend(this.guess(whole), this.guess(whole + 1), tick - whole);
  }

  private ownPosition() {
    const pilot = this.guess(Math.max(this.sent, this.known.tick)).pilots[this.me ?? -1];
    return pilot?.alive ? pilot.pos : null;
  }

  private guess(tick: number): World {
    if (!this.guesses.length) this.guesses.push(this.known);
    while (this.guesses.length <= tick - this.known.tick) {
      const world = copyOf(this.guesses.at(-1) as World);
      step(
        world,
        world.pilots.map((pilot, number) => this.controls(pilot, number, world.tick + 1)),
      );
      this.guesses.push(world);
    }
    return this.guesses[tick - this.known.tick] as World;
  }

  private controls(pilot: Pilot, number: number, tick: number): Controls {
    const input = number === this.me && this.inputs.get(tick);
    if (!input) return { keys: pilot.keys & ~TAPS, aim: pilot.aim, speed: 0 };
    if (tick > this.known.tick + 1) return input;
    // Inputs that missed their ticks are still on their way, and the server will use their first tap.
    const late = [...this.inputs].filter(([at]) => at < tick && at >= tick - LATE_TICKS);
    return late.find(([, { keys }]) => keys & TAPS)?.[1] ?? input;
  }
}
