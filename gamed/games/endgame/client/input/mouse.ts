/** The mouse. A pilot's is locked to the picture; a spectator drags, with a finger too. */

import { signal } from "@preact/signals";
import type { Rig } from "../camera/rig";
import { guided, inverted, sensitivity } from "../model/preferences";
import { Key } from "../sim/world";
import type { Controls } from "./controls";

const RADIANS_A_PIXEL = 0.0022;
const DRAG_RADIANS_A_PIXEL = 0.005;
const NOTCH_PIXELS = 40; // A touchpad scrolls in many small steps, and a wheel in few large ones.

export class Mouse {
  readonly locked = signal(false);
  private dragged: PointerEvent | null = null;
  private scrolled = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly controls: Controls,
    private readonly rig: Rig,
    signal: AbortSignal,
  ) {
    canvas.addEventListener("mousedown", (event) => this.down(event), { signal });
    canvas.addEventListener("pointermove", (event) => this.move(event), { signal });
    canvas.addEventListener("pointerdown", (event) => (this.dragged = event), { signal });
    canvas.addEventListener("wheel", (event) => this.scroll(event), { signal, passive: false });
    addEventListener("mouseup", ({ button }) => button || controls.release("Mouse"), { signal });
    document.addEventListener("pointerlockchange", () => this.lockChanged(), { signal });
  }

  async lock(): Promise<void> {
    try {
      await this.canvas.requestPointerLock();
    } catch {
      // Browsers refuse for a moment after Escape. The invitation to click is still showing.
    }
  }

  unlock(): void {
    if (document.pointerLockElement === this.canvas) document.exitPointerLock();
  }

  private lockChanged(): void {
    this.locked.value = document.pointerLockElement === this.canvas;
    if (this.locked.value) guided.value = 1;
    else this.controls.releaseAll();
  }

  private down({ button }: MouseEvent): void {
    if (button !== 0 || !this.rig.piloting) return;
    if (this.locked.value) this.controls.hold("Mouse", Key.shoot);
    else void this.lock();
  }

  private move(event: PointerEvent): void {
    const from = this.dragged;
    if (this.locked.value) {
      const angle = RADIANS_A_PIXEL * sensitivity.value;
      this.rig.turn(event.movementX * angle, event.movementY * (inverted.value ? angle : -angle));
    } else if (!event.buttons || (this.rig.piloting && event.pointerType !== "mouse")) {
      this.dragged = null;
    } else if (from?.pointerId === event.pointerId) {
      const [right, up] = [event.clientX - from.clientX, from.clientY - event.clientY];
      this.rig.turn(right * DRAG_RADIANS_A_PIXEL, up * DRAG_RADIANS_A_PIXEL);
      this.dragged = event;
    }
  }

  private scroll(event: WheelEvent): void {
    event.preventDefault();
    this.scrolled -= event.deltaY * (event.deltaMode ? NOTCH_PIXELS : 1);
    if (Math.abs(this.scrolled) < NOTCH_PIXELS) return;
    this.controls.adjust(Math.sign(this.scrolled));
    this.scrolled = 0;
  }
}
