/** Thumbs. The left one walks by a stick that comes to it, and any other looks, from a button too. */

import { signal } from "@preact/signals";
import type { Rig } from "../camera/rig";
import { Key } from "../sim/world";
import type { Controls } from "./controls";
import type { Grip } from "./grip";
import { type Tilt, walkingKeys } from "./sticks";

const RADIANS_A_PIXEL = 0.006;
const STICK_PIXELS = 44;
const STICK_SIDE = 0.45; // Of the picture's width.

export type Job = "walk" | "look" | "shoot" | "boost";

export class Touch {
  /** Its middle is in pixels from the picture's corner. Null while no thumb is on it. */
  readonly stick = signal<(Tilt & { x: number; y: number }) | null>(null);
  /** What the fingers that are down are doing. */
  readonly jobs = signal<Job[]>([]);

  private readonly fingers = new Map<number, { job: Job; last: PointerEvent }>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly controls: Controls,
    private readonly grip: Grip,
    private readonly rig: Rig,
    signal: AbortSignal,
  ) {
    canvas.addEventListener("pointerdown", (event) => this.land(event), { signal });
    addEventListener("pointermove", (event) => this.move(event), { signal });
    addEventListener("pointerup", (event) => this.lift(event), { signal });
    addEventListener("pointercancel", (event) => this.lift(event), { signal });
    // A page that is put aside may never hear that its fingers have lifted.
    addEventListener("blur", () => this.liftAll(), { signal });
    document.addEventListener("visibilitychange", () => this.liftAll(), { signal });
  }

  /** Gives a finger that has just come down its job, until it lifts. */
  begin(event: PointerEvent, job: Job): void {
    event.preventDefault();
    this.fingers.set(event.pointerId, { job, last: event });
    this.changed();
  }

  private land(event: PointerEvent): void {
    if (event.pointerType === "mouse" || !this.rig.piloting) return;
    this.grip.take();
    const { offsetX: x, offsetY: y } = event;
    const walks = !this.stick.value && x < STICK_SIDE * this.canvas.clientWidth;
    if (walks) this.stick.value = { x, y, right: 0, up: 0 };
    this.begin(event, walks ? "walk" : "look");
  }

  private move(event: PointerEvent): void {
    const finger = this.fingers.get(event.pointerId);
    if (!finger) return;
    const [right, up] = [event.clientX - finger.last.clientX, finger.last.clientY - event.clientY];
    finger.last = event;
    if (finger.job === "walk") this.push(right, up);
    else this.controls.look(right * RADIANS_A_PIXEL, up * RADIANS_A_PIXEL);
  }

  /** A thumb that passes the rim takes the stick along, so that the way back is always short. */
  private push(byRight: number, byUp: number): void {
    const stick = this.stick.value;
    if (!stick) return;
    const [right, up] = [stick.right + byRight / STICK_PIXELS, stick.up + byUp / STICK_PIXELS];
    const size = Math.max(Math.hypot(right, up), 1);
    const tilt = { right: right / size, up: up / size };
    const x = stick.x + (right - tilt.right) * STICK_PIXELS;
    const y = stick.y - (up - tilt.up) * STICK_PIXELS;
    this.stick.value = { x, y, ...tilt };
    this.changed();
  }

  private lift({ pointerId, type }: PointerEvent): void {
    const job = this.fingers.get(pointerId)?.job;
    if (!this.fingers.delete(pointerId)) return;
    if (job === "walk") this.stick.value = null;
    // A boost goes as the thumb lifts, so that the same thumb can aim it first.
    if (job === "boost" && type === "pointerup") this.controls.tap(Key.boost);
    this.changed();
  }

  private liftAll(): void {
    this.fingers.clear();
    this.stick.value = null;
    this.changed();
  }

  private changed(): void {
    const jobs = [...this.fingers.values()].map(({ job }) => job);
    const walking = this.stick.value ? walkingKeys(this.stick.value) : 0;
    this.controls.hold("Touch", walking | (jobs.includes("shoot") ? Key.shoot : 0));
    this.jobs.value = jobs;
  }
}
