/** Which part of the room's picture is seen. Screen points are CSS pixels within the canvas. */

import { type Box, clamp, middleOf, type Point } from "../model/iso";
import { calm } from "./motion";

const SMALLEST_FIT = 0.55;
const LARGEST_FIT = 1.7;
const TOUCHABLE_ZOOM = 0.78;
const SMALLEST_ARENA_ZOOM = 0.42;
const LARGEST_ZOOM = 2.6;
const FOLLOW_MS = 400;
const LONGEST_LEAN = 0.3;
const EDGE = 14;

export class Camera {
  width = 1;
  height = 1;
  /** Dragging stops the camera from following, until the player next walks. */
  following = true;
  /** How much of the bottom a panel hides. The picture moves up, out of its way. */
  covered = 0;
  private raised = 0;
  private arena?: Box;
  private bounds: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  private centre: Point = [0, 0];
  private chosenZoom?: number;
  private overview = false;

  get zoom(): number {
    if (this.chosenZoom) return this.chosenZoom;
    const whole = this.fit(this.bounds);
    if (whole >= SMALLEST_FIT || this.overview) return whole;
    const arena = this.arena ? this.fit(this.arena) : 0;
    return arena < SMALLEST_ARENA_ZOOM ? TOUCHABLE_ZOOM : Math.min(arena, TOUCHABLE_ZOOM);
  }

  get view(): Box {
    const [left, top] = this.toRoom([0, 0]);
    const [right, bottom] = this.toRoom([this.width, this.height]);
    return { left, top, right, bottom };
  }

  private get clearHeight(): number {
    return this.height - this.raised;
  }

  holds(box: Box): boolean {
    return this.zoom <= this.fit(box);
  }

  resize(width: number, height: number): void {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.lookAt(this.centre);
  }

  /** An `overview` shows all of it, however small that makes it. Otherwise the `arena` will do. */
  frame(bounds: Box, overview: boolean, arena?: Box): void {
    this.arena = arena;
    this.overview = overview;
    this.bounds = bounds;
    this.lookAt(this.centre);
  }

  cutTo(subject?: Point): void {
    this.raised = this.covered;
    this.lookAt(subject ?? middleOf(this.bounds));
  }

  /** Halfway to `other`, or as near to that as keeps `kept` well within the view. */
  between(kept: Point, other: Point): Point {
    const along = (from: number, to: number, screen: number) => {
      const reach = (screen / this.zoom) * LONGEST_LEAN;
      return from + clamp((to - from) / 2, -reach, reach);
    };
    return [along(kept[0], other[0], this.width), along(kept[1], other[1], this.clearHeight)];
  }

  /** As near to `wanted` as keeps `kept` within the view. */
  keeping(kept: Point, wanted: Point): Point {
    const along = (from: number, to: number, screen: number) => {
      const reach = (screen / 2 - EDGE) / this.zoom;
      return clamp(to, from - reach, from + reach);
    };
    return [along(kept[0], wanted[0], this.width), along(kept[1], wanted[1], this.clearHeight)];
  }

  follow(subject: Point | undefined, elapsedMs: number): void {
    const share = 1 - Math.exp(-elapsedMs / FOLLOW_MS);
    this.raised += (this.covered - this.raised) * (calm.matches ? 1 : Math.min(1, 3 * share));
    if (!subject || !this.following) return;
    const [x, y] = subject;
    const [fromX, fromY] = this.centre;
    this.lookAt([fromX + (x - fromX) * share, fromY + (y - fromY) * share]);
  }

  pan(dx: number, dy: number): void {
    this.following = false;
    this.lookAt([this.centre[0] - dx / this.zoom, this.centre[1] - dy / this.zoom]);
  }

  /** Zooms, keeping what is under `pivot` there. */
  magnify(factor: number, pivot: Point): void {
    const held = this.toRoom(pivot);
    this.chosenZoom = clamp(this.zoom * factor, this.fit(this.bounds), LARGEST_ZOOM);
    const [x, y] = this.toScreen(held);
    this.pan(pivot[0] - x, pivot[1] - y);
  }

  toScreen([x, y]: Point): Point {
    const { zoom, centre } = this;
    return [(x - centre[0]) * zoom + this.width / 2, (y - centre[1]) * zoom + this.clearHeight / 2];
  }

  toRoom([x, y]: Point): Point {
    const { zoom, centre } = this;
    return [(x - this.width / 2) / zoom + centre[0], (y - this.clearHeight / 2) / zoom + centre[1]];
  }

  private fit({ left, top, right, bottom }: Box): number {
    return Math.min(this.width / (right - left), this.height / (bottom - top), LARGEST_FIT);
  }

  private lookAt([x, y]: Point): void {
    const within = (value: number, from: number, to: number, screen: number) => {
      const slack = Math.max(0, (to - from - screen / this.zoom) / 2);
      return clamp(value, (from + to) / 2 - slack, (from + to) / 2 + slack);
    };
    const { left, top, right, bottom } = this.bounds;
    this.centre = [within(x, left, right, this.width), within(y, top, bottom, this.clearHeight)];
  }
}
