/** Pictures that are drawn once and stamped many times, on whole pixels so that they stay crisp. */

import { Pen } from "../art/pen";
import type { Box, Point } from "../model/iso";

const GENERATION_PIXELS = 16_000_000;

export function penFor(canvas: HTMLCanvasElement, alpha = true): Pen {
  const context = canvas.getContext("2d", { alpha });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return new Pen(context);
}

export class Sprites {
  // What goes unused for a whole generation is dropped, which bounds the memory.
  private young = new Map<string, HTMLCanvasElement>();
  private old = new Map<string, HTMLCanvasElement>();
  private pixels = 0;

  /** `scale` is in pixels to a unit of the pictures, and `target` is measured in those pixels. */
  constructor(
    private readonly target: CanvasRenderingContext2D,
    readonly scale: number,
  ) {}

  /** `key` must tell apart everything that `draw` depends on. */
  stamp(key: string, box: Box, [x, y]: Point, draw: (pen: Pen) => void): void {
    const { scale } = this;
    const [left, top] = [Math.round(box.left * scale), Math.round(box.top * scale)];
    let sprite = this.young.get(key);
    if (!sprite) {
      sprite = this.old.get(key);
      if (!sprite) {
        sprite = document.createElement("canvas");
        sprite.width = Math.max(1, Math.round(box.right * scale) - left);
        sprite.height = Math.max(1, Math.round(box.bottom * scale) - top);
        const pen = penFor(sprite);
        pen.context.setTransform(scale, 0, 0, scale, -left, -top);
        draw(pen);
      }
      this.keep(key, sprite);
    }
    this.target.drawImage(sprite, Math.round(x * scale) + left, Math.round(y * scale) + top);
  }

  /** Draws over a picture, if it is cached, in the units that it was drawn in. */
  retouch(key: string, draw: (pen: Pen) => void): void {
    const sprite = this.young.get(key) ?? this.old.get(key);
    if (sprite) draw(penFor(sprite));
  }

  private keep(key: string, sprite: HTMLCanvasElement): void {
    if (this.pixels > GENERATION_PIXELS) {
      [this.old, this.young, this.pixels] = [this.young, new Map(), 0];
    }
    this.young.set(key, sprite);
    this.pixels += sprite.width * sprite.height;
  }
}
