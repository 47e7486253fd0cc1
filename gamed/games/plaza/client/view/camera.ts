/** Which part of the room's picture is seen. Screen points are CSS pixels within the canvas. */

import { type Box, clamp, type Point } from "../model/iso";

const SMALLEST_FIT = 0.55;
const LARGEST_FIT = 1.7;
const TOUCHABLE_ZOOM = 0.78;
const LARGEST_ZOOM = 2.6;
const FOLLOW_MS = 400;
const LONGEST_LEAN = 0.3;

export class Camera {
  width = 1;
  height = 1;
  /** Dragging stops the camera from following, until the player next walks. */
  following = true;
  private bounds: Box = { left: 0, top: 0, right: 1, bottom: 1 };
  private centre: Point = [0, 0];
  private chosenZoom?: number;
  private overview = false;

  get zoom(): number {
    const { fit } = this;
    return this.chosenZoom ?? (fit < SMALLEST_FIT && !this.overview ? TOUCHABLE_ZOOM : fit);
  }

  get view(): Box {
    const [left, top] = this.toRoom([0, 0]);
    const [right, bottom] = this.toRoom([this.width, this.height]);
    return { left, top, right, bottom };
  }

  private get fit(): number {
    const { left, top, right, bottom } = this.bounds;
    return Math.min(this.width / (right - left), this.height / (bottom - top), LARGEST_FIT);
  }

  resize(width: number, height: number): void {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.lookAt(this.centre);
  }

  /** An `overview` shows all of it, however small that makes it. */
  frame(bounds: Box, overview: boolean): void {
    this.overview = overview;
    this.bounds = bounds;
    this.lookAt(this.centre);
  }

  cutTo(subject?: Point): void {
    const { left, top, right, bottom } = this.bounds;
    this.lookAt(subject ?? [(left + right) / 2, (top + bottom) / 2]);
  }

  /** Halfway to `other`, or as near to that as keeps `kept` well within the view. */
  between(kept: Point, other: Point): Point {
    const along = (from: number, to: number, screen: number) => {
      const reach = (screen / this.zoom) * LONGEST_LEAN;
      return from + clamp((to - from) / 2, -reach, reach);
    };
    return [along(kept[0], other[0], this.width), along(kept[1], other[1], this.height)];
  }

  follow([x, y]: Point, elapsedMs: number): void {
    if (!this.following) return;
    const share = 1 - Math.exp(-elapsedMs / FOLLOW_MS);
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
    this.chosenZoom = clamp(this.zoom * factor, this.fit, LARGEST_ZOOM);
    const [x, y] = this.toScreen(held);
    this.pan(pivot[0] - x, pivot[1] - y);
  }

  toScreen([x, y]: Point): Point {
    const { zoom, centre } = this;
    return [(x - centre[0]) * zoom + this.width / 2, (y - centre[1]) * zoom + this.height / 2];
  }

  toRoom([x, y]: Point): Point {
    const { zoom, centre } = this;
    return [(x - this.width / 2) / zoom + centre[0], (y - this.height / 2) / zoom + centre[1]];
  }

  private lookAt([x, y]: Point): void {
    const within = (value: number, from: number, to: number, screen: number) => {
      const slack = Math.max(0, (to - from - screen / this.zoom) / 2);
      return clamp(value, (from + to) / 2 - slack, (from + to) / 2 + slack);
    };
    const { left, top, right, bottom } = this.bounds;
    this.centre = [within(x, left, right, this.width), within(y, top, bottom, this.height)];
  }
}
