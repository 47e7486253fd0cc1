/** Short words for drawing on a canvas, flat or in the room's projection. */

import { HALF_HEIGHT, HALF_WIDTH, type Point, project, QUARTER, type Tile } from "../model/iso";
import { darker, lighter } from "./colour";

export const TURN = Math.PI * 2;

export const font = (size: number) => `800 ${size}px "Nunito Variable", system-ui, sans-serif`;

type Paint = string | CanvasGradient;
type Span = readonly [from: number, to: number];

/** Turns an offset across and ahead of an item into one along x and y. */
export function turned(rotation: number, across: number, ahead: number): Tile {
  if (rotation === 2) return { x: ahead, y: across };
  if (rotation === 6) return { x: -ahead, y: across };
  return { x: across, y: rotation > 2 && rotation < 6 ? ahead : -ahead };
}

export class Pen {
  /** The way that the thing being drawn faces, for `at`, `block` and `onWall`. */
  rotation = 4;

  constructor(readonly context: CanvasRenderingContext2D) {
    context.lineCap = "round";
    context.lineJoin = "round";
  }

  /** Draws, and then forgets every transform, clip and style that was set. */
  aside(draw: (context: CanvasRenderingContext2D) => void): void {
    this.context.save();
    draw(this.context);
    this.context.restore();
  }

  /** Starts a shape, which `fill`, `stroke`, `solid` or `inside` then uses. */
  path(...points: Point[]): this {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    return this;
  }

  polygon(...points: Point[]): this {
    this.path(...points).context.closePath();
    return this;
  }

  oval(x: number, y: number, across: number, down = across, tilt = 0): this {
    this.path().context.ellipse(x, y, across, down, tilt, 0, TURN);
    return this;
  }

  arc(x: number, y: number, radius: number, from: number, to: number): this {
    this.path().context.arc(x, y, radius, from * TURN, to * TURN);
    return this;
  }

  rect(x: number, y: number, width: number, height: number, radius: number | number[] = 0): this {
    this.path().context.roundRect(x, y, width, height, radius);
    return this;
  }

  star(x: number, y: number, radius: number): this {
    const corners = Array.from({ length: 10 }, (_, index): Point => {
      const reach = index % 2 ? radius * 0.48 : radius;
      const angle = (index * TURN) / 10;
      return [x + Math.sin(angle) * reach, y - Math.cos(angle) * reach];
    });
    return this.polygon(...corners);
  }

  fill(paint: Paint): this {
    this.context.fillStyle = paint;
    this.context.fill();
    return this;
  }

  stroke(paint: Paint, width: number): this {
    this.context.strokeStyle = paint;
    this.context.lineWidth = width;
    this.context.stroke();
    return this;
  }

  /** Fills the shape, within an outline of its own shade. */
  solid(colour: string): this {
    return this.stroke(darker(colour, 0.62), 1.8).fill(colour);
  }

  /** Draws the path as an outlined rod. */
  rod(colour: string, width: number): this {
    return this.stroke(darker(colour, 0.62), width + 1.8).stroke(colour, width);
  }

  inside(draw: () => void): void {
    this.aside((context) => {
      context.clip();
      draw();
    });
  }

  text(words: string, x: number, y: number, size: number, colour: string, widest?: number): void {
    const { context } = this;
    context.font = font(size);
    context.textAlign = "center";
    context.textBaseline = "alphabetic";
    context.fillStyle = colour;
    context.fillText(words, x, y + size * 0.36, widest);
  }

  /** A patch of `#rrggbb` that fades outwards from the opacity `#aa`. */
  glow(x: number, y: number, across: number, down: number, colour: string): void {
    this.aside((context) => {
      context.transform(across, 0, 0, down, x, y);
      const fade = context.createRadialGradient(0, 0, 0.25, 0, 0, 1);
      fade.addColorStop(0, colour);
      fade.addColorStop(1, `${colour.slice(0, 7)}00`);
      this.oval(0, 0, 1).fill(fade);
    });
  }

  shadow(radius: number): void {
    this.glow(0, 1, radius, radius / 2, "#14123a66");
  }

  /** A gradient from top to bottom, through evenly spaced colours. */
  fade(top: number, bottom: number, ...colours: string[]): CanvasGradient {
    const gradient = this.context.createLinearGradient(0, top, 0, bottom);
    for (const [index, colour] of colours.entries()) {
      gradient.addColorStop(index / (colours.length - 1), colour);
    }
    return gradient;
  }

  at(across: number, ahead: number, z = 0): Point {
    const { x, y } = turned(this.rotation, across, ahead);
    return project(x, y, z);
  }

  /** A box, lit from the upper left. */
  block(across: Span, ahead: Span, [low, high]: Span, colour: string): void {
    const one = turned(this.rotation, across[0], ahead[0]);
    const other = turned(this.rotation, across[1], ahead[1]);
    const [x0, x1] = [Math.min(one.x, other.x), Math.max(one.x, other.x)];
    const [y0, y1] = [Math.min(one.y, other.y), Math.max(one.y, other.y)];
    const [left, front, right] = [
      project(x0, y1, high),
      project(x1, y1, high),
      project(x1, y0, high),
    ];
    const face = (shade: string, ...corners: Point[]) =>
      this.polygon(...corners)
        .fill(shade)
        .stroke(shade, 0.5);
    face(darker(colour, 0.08), left, front, project(x1, y1, low), project(x0, y1, low));
    face(darker(colour, 0.3), right, front, project(x1, y1, low), project(x1, y0, low));
    face(lighter(colour, 0.2), left, front, right, project(x0, y0, high));
  }

  /** Draws on the ground at height `z`, in tiles. */
  onFloor(z: number, draw: () => void): void {
    this.aside((context) => {
      context.transform(HALF_WIDTH, HALF_HEIGHT, -HALF_WIDTH, HALF_HEIGHT, 0, -z * QUARTER);
      draw();
    });
  }

  /** Draws on the visible side of an upright slab, 32 to a tile, with y 0 at height `z`. */
  onWall(halfThickness: number, z: number, draw: () => void): void {
    const alongY = this.rotation % 4 === 2;
    const [x, y] = alongY ? project(halfThickness, 0, z) : project(0, halfThickness, z);
    this.aside((context) => {
      context.transform(1, alongY ? -0.5 : 0.5, 0, 1, x, y);
      draw();
    });
  }
}
