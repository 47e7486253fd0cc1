/** Runs the page: it sends the controls, and turns each moment into a picture, gauges and sounds. */

import { signal } from "@preact/signals";
import { Rig } from "./camera/rig";
import { turnShare } from "./input/assist";
import { Controls } from "./input/controls";
import { followDevice } from "./input/device";
import { Grip } from "./input/grip";
import { Mouse } from "./input/mouse";
import { Pad } from "./input/pad";
import { Touch } from "./input/touch";
import { Forecast } from "./model/course";
import { type Gauges, gaugesOf } from "./model/gauges";
import { type Marker, markersOf } from "./model/markers";
import type { Match } from "./model/match";
import { Sounds } from "./sounds";
import { Stage } from "./view/stage";

const STEER_MS = 10; // Inputs must not wait for a slow picture.
const LONGEST_STEP_SECONDS = 0.25;

const stepBetween = (from: number, to: number) =>
  Math.min((to - from) / 1000, LONGEST_STEP_SECONDS);

export class Director {
  readonly canvas = document.createElement("canvas");
  /** Null where there is no WebGL. */
  readonly stage = Stage.on(this.canvas);
  readonly rig: Rig;
  readonly controls: Controls;
  readonly grip: Grip;
  readonly touch: Touch;
  readonly gauges = signal<Gauges | null>(null);
  readonly markers = signal<Marker[]>([]);

  private readonly forecast = new Forecast();
  private readonly pad: Pad;
  private readonly sounds: Sounds;
  private readonly ending = new AbortController();
  private readonly timer = setInterval(() => this.steer(), STEER_MS);
  private readonly resizing: ResizeObserver;
  private request = requestAnimationFrame(() => this.draw());
  private size = { width: 1, height: 1 };
  private drawnAt = { real: performance.now(), played: 0 };

  constructor(
    readonly match: Match,
    element: HTMLElement,
  ) {
    this.rig = new Rig(match, this.stage !== null);
    this.controls = new Controls(match, this.rig, this.ending.signal);
    this.grip = new Grip(new Mouse(this.canvas, this.controls, this.rig, this.ending.signal));
    this.touch = new Touch(this.canvas, this.controls, this.grip, this.rig, this.ending.signal);
    this.pad = new Pad(match, this.controls, this.grip, this.rig);
    followDevice(this.ending.signal);
    this.sounds = new Sounds(match);
    this.resizing = new ResizeObserver(() => {
      this.size = { width: element.clientWidth || 1, height: element.clientHeight || 1 };
    });
    this.resizing.observe(element);
    match.listen((event, world) => {
      this.stage?.hear(event, world, match.host.now());
      if (event.type === "Arena" && event.phase !== "playing") this.grip.release();
    });
  }

  stop(): void {
    clearInterval(this.timer);
    cancelAnimationFrame(this.request);
    this.resizing.disconnect();
    this.ending.abort();
    this.grip.release();
    this.stage?.dispose();
  }

  private steer(): void {
    this.pad.poll();
    const { prediction, host } = this.match;
    const commands = prediction?.steer(host.now(), () => this.controls.take());
    for (const command of commands ?? []) this.match.send(command);
  }

  private draw(): void {
    this.request = requestAnimationFrame(() => this.draw());
    this.steer();
    const { match, rig, size } = this;
    const [real, now] = [performance.now(), match.host.now()];
    const seconds = stepBetween(this.drawnAt.real, real);
    const playedSeconds = stepBetween(this.drawnAt.played, now);
    this.drawnAt = { real, played: now };
    const world = match.prediction?.worldAt(now);
    if (!world) return;

    match.age(now);
    this.controls.turn(seconds);
    rig.drift(playedSeconds);
    // The camera has to keep up with a hurried replay, and still turn in a paused one.
    const shot = rig.shoot(world, Math.max(seconds, playedSeconds), size.width / size.height);
    this.controls.turnShare = turnShare(world, shot.inside, shot.aim);
    const course = this.forecast.at(world, shot.inside, rig.head.aim);
    const flown = world.pilots.map((_, pilot) => match.isFlown(pilot));
    const goal = match.flight.value?.goal(world, course) ?? null;
    const moment = { world, shot, course, goal, flown, now, seconds, playedSeconds };
    this.stage?.draw(moment, size);
    if (this.stage && match.playing) this.markers.value = markersOf(moment, match, size);

    const gauges = gaugesOf(world, rig.subject, course);
    if (JSON.stringify(gauges) !== JSON.stringify(this.gauges.value)) this.gauges.value = gauges;
    this.sounds.follow(moment, gauges);
  }
}
