/** Paints the room on its canvas, a frame at a time. */

import { drawBackdrop } from "../art/backdrop";
import { ALARM, GOLD } from "../art/colour";
import { drawGround, silhouette } from "../art/ground";
import * as labels from "../art/labels";
import type { Pen } from "../art/pen";
import { effectOf } from "../model/effects";
import { overlaps, type Point, pointOf, type Tile } from "../model/iso";
import type { Room } from "../model/room";
import type { Terrain } from "../model/terrain";
import { type Actor, avatarActor, ballActor, fixturesOf } from "./actors";
import { Camera } from "./camera";
import { Confetti } from "./confetti";
import { pulseAt } from "./motion";
import { Overhead } from "./overhead";
import { penFor, Sprites } from "./sprites";

const CHUNK_PIXELS = 384;
const ZOOM_SETTLES_MS = 160;
const REFUSAL_MS = 900;

interface Marks {
  hover?: Tile;
  destination?: Tile;
  refusal?: { tile: Tile; at: number };
}

export class Stage {
  readonly camera = new Camera();
  readonly confetti = new Confetti();
  readonly marks: Marks = {};
  readonly overhead: Overhead;
  private readonly pen: Pen;
  private terrain?: Terrain;
  private fixtures: Actor[] = [];
  private roomSprites?: Sprites;
  private screenSprites?: Sprites;
  private last = { at: 0, zoom: 0, zoomedAt: 0 };

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly seat: number,
  ) {
    this.pen = penFor(canvas, false);
    this.overhead = new Overhead(this.camera, seat);
  }

  get painted(): boolean {
    return this.terrain !== undefined;
  }

  /** Drops every cached picture. */
  refresh(): void {
    this.roomSprites = undefined;
    this.screenSprites = undefined;
  }

  paint(room: Room, now: number): void {
    const { camera, pen } = this;
    const { context } = pen;
    const screen = this.fitCanvas();
    this.aim(room, now);
    const sprites = this.spritesForZoom(screen.scale);

    context.resetTransform();
    const { width, height } = camera;
    const whole = { left: 0, top: 0, right: width, bottom: height };
    screen.stamp("backdrop", whole, [0, 0], (sky) => drawBackdrop(sky, width, height));

    const [x, y] = camera.toScreen([0, 0]);
    const stretch = (camera.zoom * screen.scale) / sprites.scale;
    const [left, top] = [Math.round(x * screen.scale), Math.round(y * screen.scale)];
    context.setTransform(stretch, 0, 0, stretch, left, top);
    this.paintGround(room.terrain, sprites);
    this.paintMarks(room, sprites, now);
    this.paintActors(room, sprites, now);
    this.paintRefusal(room, sprites, now);
    context.scale(sprites.scale, sprites.scale);
    this.confetti.draw(pen, now);

    context.resetTransform();
    this.overhead.paint(room, screen, now);
  }

  private fitCanvas(): Sprites {
    const { canvas, camera, pen } = this;
    const { clientWidth, clientHeight } = canvas;
    const resized = clientWidth !== camera.width || clientHeight !== camera.height;
    if (resized || this.screenSprites?.scale !== devicePixelRatio) {
      camera.resize(clientWidth, clientHeight);
      canvas.width = Math.round(clientWidth * devicePixelRatio);
      canvas.height = Math.round(clientHeight * devicePixelRatio);
      pen.context.lineCap = "round";
      this.screenSprites = new Sprites(pen.context, devicePixelRatio);
    }
    return this.screenSprites;
  }

  private aim(room: Room, now: number): void {
    const subject = this.subjectOf(room, now);
    if (room.terrain !== this.terrain) {
      this.terrain = room.terrain;
      this.fixtures = fixturesOf(room).sort(byDepth);
      this.roomSprites = undefined;
      this.camera.frame(room.terrain.bounds, subject);
    }
    if (subject) this.camera.follow(subject, now - this.last.at);
    this.last.at = now;
  }

  /** The player, and on the pitch as much of the way to the ball as leaves them in view. */
  private subjectOf({ avatars, balls, terrain }: Room, now: number): Point | undefined {
    const own = avatars.get(this.seat)?.glide.at(now);
    const ball = [...balls.values()][0]?.glide.at(now);
    if (!own) return ball && pointOf(ball);
    const playing = ball && terrain.layerAt(Math.round(own.x), Math.round(own.y), "turf");
    return playing ? this.camera.between(pointOf(own), pointOf(ball)) : pointOf(own);
  }

  /** While the zoom is changing the old sprites are stretched, as redrawing them would stutter. */
  private spritesForZoom(density: number): Sprites {
    const now = performance.now(); // A paused replay can be zoomed.
    const { zoom } = this.camera;
    if (zoom !== this.last.zoom) Object.assign(this.last, { zoom, zoomedAt: now });
    const scale = zoom * density;
    const stretch = scale / (this.roomSprites?.scale ?? scale);
    const settled = now - this.last.zoomedAt > ZOOM_SETTLES_MS;
    if (!this.roomSprites || stretch < 0.6 || (settled && stretch !== 1)) {
      this.roomSprites = new Sprites(this.pen.context, scale);
    }
    return this.roomSprites;
  }

  private paintGround(terrain: Terrain, sprites: Sprites): void {
    const size = CHUNK_PIXELS / sprites.scale;
    const { view } = this.camera;
    for (let row = Math.floor(view.top / size); row * size < view.bottom; row++) {
      for (let column = Math.floor(view.left / size); column * size < view.right; column++) {
        const [left, top] = [column * size, row * size];
        const chunk = { left, top, right: left + size, bottom: top + size };
        if (!overlaps(chunk, [0, 0], terrain.bounds)) continue;
        sprites.stamp(`ground ${column} ${row}`, chunk, [0, 0], (pen) =>
          drawGround(pen, terrain, chunk),
        );
      }
    }
  }

  private paintAt([x, y]: Point, { scale }: Sprites, draw: (pen: Pen) => void): void {
    this.pen.aside((context) => {
      context.transform(scale, 0, 0, scale, x * scale, y * scale);
      draw(this.pen);
    });
  }

  private paintMarks({ terrain, avatars }: Room, sprites: Sprites, now: number): void {
    const { hover, destination } = this.marks;
    const pulse = pulseAt(now);
    if (hover) this.paintAt(pointOf(terrain.surface(hover)), sprites, labels.drawHover);
    if (destination) {
      const point = pointOf(terrain.surface(destination));
      this.paintAt(point, sprites, (pen) => labels.drawDestination(pen, pulse));
    }
    for (const { seat, effect, glide } of avatars.values()) {
      const { tagger } = effectOf(effect);
      if (!tagger && seat !== this.seat) continue;
      const place = glide.at(now);
      if (terrain.pick(pointOf(place))?.top !== Math.round(place.z)) continue;
      this.paintAt(pointOf(place), sprites, (pen) =>
        labels.drawRing(pen, tagger ? ALARM : GOLD, tagger ? 24 + pulse * 3 : 18),
      );
    }
  }

  /** It goes over the furniture, which is often what is in the way. */
  private paintRefusal({ terrain }: Room, sprites: Sprites, now: number): void {
    const { refusal } = this.marks;
    if (!refusal || now - refusal.at > REFUSAL_MS) return;
    this.paintAt(pointOf(terrain.surface(refusal.tile)), sprites, (pen) => {
      pen.context.globalAlpha = Math.min(1, 3 * (1 - (now - refusal.at) / REFUSAL_MS));
      labels.drawRefusal(pen);
    });
  }

  private paintActors({ terrain, avatars, balls }: Room, sprites: Sprites, now: number): void {
    const { view } = this.camera;
    const isAway = (seat: number) => this.overhead.occupants.get(seat)?.away ?? false;
    const actors = [
      ...this.fixtures,
      ...[...avatars.values()].map((one) => avatarActor(terrain, one, now, isAway(one.seat))),
      ...[...balls.values()].map((ball) => ballActor(terrain, ball, now)),
    ].filter(({ box, point }) => overlaps(box, point, view));
    for (const actor of actors.sort(byDepth)) {
      const stamp = () =>
        sprites.stamp(actor.key(now), actor.box, actor.point, (pen) => actor.draw(pen, now));
      if (!actor.faint && actor.hiddenBy.length === 0) stamp();
      else {
        this.pen.aside((context) => {
          if (actor.faint) context.globalAlpha = 0.45;
          this.clipOutCliffs(actor, sprites.scale);
          stamp();
        });
      }
    }
  }

  /** The ground is painted first, so higher ground in front is cut out of what stands behind it. */
  private clipOutCliffs({ hiddenBy, point: [x, y], box, z }: Actor, scale: number): void {
    const { context } = this.pen;
    for (const cell of hiddenBy) {
      this.pen.polygon(...silhouette(cell, z).map(([x, y]): Point => [x * scale, y * scale]));
      const [width, height] = [box.right - box.left, box.bottom - box.top];
      context.rect((x + box.left) * scale, (y + box.top) * scale, width * scale, height * scale);
      context.clip("evenodd");
    }
  }
}

const byDepth = (one: Actor, other: Actor) => one.depth - other.depth || one.z - other.z;
