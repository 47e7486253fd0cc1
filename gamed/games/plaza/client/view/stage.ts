/** Paints the room on its canvas, a frame at a time. */

import { silhouette } from "../art/ground";
import type { Pen } from "../art/pen";
import { park } from "../art/themes/park";
import type { Theme } from "../art/themes/theme";
import { around, type Box, middleOf, overlaps, type Point, pointOf, union } from "../model/iso";
import type { Item } from "../model/item";
import type { Room } from "../model/room";
import type { Terrain } from "../model/terrain";
import {
  type Actor,
  avatarActor,
  ballActor,
  fixturesOf,
  piecesOf,
  slidersOf,
  snowballActor,
} from "./actors";
import { type Arena, arenasOf } from "./arenas";
import { Camera } from "./camera";
import { Confetti } from "./confetti";
import { Ground } from "./ground";
import { Marks } from "./marks";
import { Overhead } from "./overhead";
import { Sparks } from "./sparks";
import { penFor, Sprites } from "./sprites";

const ZOOM_SETTLES_MS = 160;
const ONE_TILE = around(0.5, 0.5, 0.5);

/** What a builder sees over the room. */
export interface Sketch {
  /** More of the picture that should be in view. */
  bounds?: Box;
  ghosts: readonly Item[];
  drawUnder(pen: Pen): void;
  drawOver(pen: Pen): void;
}

export class Stage {
  readonly camera = new Camera();
  readonly confetti = new Confetti();
  readonly sparks = new Sparks();
  readonly marks: Marks;
  readonly overhead: Overhead;
  sketch?: Sketch;
  private theme = park;
  private readonly ground = new Ground();
  private readonly pen: Pen;
  private terrain?: Terrain;
  private arenas: Arena[] = [];
  private fixtures: Actor[] = [];
  private roomSprites?: Sprites;
  private screenSprites?: Sprites;
  private last = { at: 0, zoom: 0, zoomedAt: 0 };

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly seat: number,
  ) {
    this.pen = penFor(canvas, false);
    this.marks = new Marks(seat);
    this.overhead = new Overhead(this.camera, seat);
  }

  get painted(): boolean {
    return this.terrain !== undefined;
  }

  decorate(theme: Theme): void {
    this.theme = theme;
    if (this.terrain) this.fixtures = fixturesOf(this.terrain, theme).sort(byDepth);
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
    const { title, drawBackdrop } = this.theme;
    screen.stamp(`backdrop ${title}`, whole, [0, 0], (sky) => drawBackdrop(sky, width, height));

    const [x, y] = camera.toScreen([0, 0]);
    const stretch = (camera.zoom * screen.scale) / sprites.scale;
    const [left, top] = [Math.round(x * screen.scale), Math.round(y * screen.scale)];
    context.setTransform(stretch, 0, 0, stretch, left, top);
    this.ground.paint(room, this.theme, sprites, camera.view, now);
    pen.aside(() => {
      context.scale(sprites.scale, sprites.scale);
      this.marks.drawUnder(pen, room, now);
      this.sketch?.drawUnder(pen);
    });
    this.paintActors(room, sprites, now);
    context.scale(sprites.scale, sprites.scale);
    this.marks.drawOver(pen, room, now);
    this.sketch?.drawOver(pen);
    this.sparks.draw(pen, now);
    this.confetti.draw(pen, now);

    context.resetTransform();
    this.overhead.paint(room, pen, screen, now);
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
    const first = !this.terrain;
    if (room.terrain !== this.terrain) {
      this.terrain = room.terrain;
      this.fixtures = fixturesOf(room.terrain, this.theme).sort(byDepth);
      this.arenas = arenasOf(room.terrain);
    }
    const { camera } = this;
    const wider = this.sketch?.bounds;
    const bounds = union(room.terrain.bounds, wider);
    camera.frame(bounds, wider !== undefined, this.arenas[0]?.bounds);
    const subject = this.subjectOf(room, now);
    if (first) camera.cutTo(subject);
    camera.follow(this.sketch ? undefined : subject, now - this.last.at);
    this.last.at = now;
  }

  /**
   * The arena that the player is at, if it fits the view. Or else the player, and on the pitch as
   * much of the way to the ball as leaves them in view.
   */
  private subjectOf({ avatars, balls, terrain }: Room, now: number): Point | undefined {
    const { camera } = this;
    const own = avatars.get(this.seat)?.glide.at(now);
    const ball = [...balls.values()][0]?.glide.at(now);
    const watched = own ?? ball ?? [...avatars.values()].find(({ team }) => team)?.glide.at(now);
    if (!watched) return undefined;
    const arena = this.arenas.find(({ patch }) =>
      overlaps(ONE_TILE, [watched.x, watched.y], patch),
    );
    if (arena && camera.holds(arena.bounds))
      return camera.keeping(pointOf(watched), middleOf(arena.bounds));
    if (!own) return pointOf(watched);
    const playing = ball && terrain.layerAt(Math.round(own.x), Math.round(own.y), "turf");
    return playing ? camera.between(pointOf(own), pointOf(ball)) : pointOf(own);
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

  private paintActors(room: Room, sprites: Sprites, now: number): void {
    const { terrain, avatars, balls, snowballs } = room;
    const { view } = this.camera;
    const isOut = (seat: number) =>
      this.overhead.occupants.get(seat)?.away || room.fighter(seat)?.lives === 0;
    const ghosts = this.sketch?.ghosts.flatMap((item) => piecesOf(terrain, item)) ?? [];
    const actors = [
      ...this.fixtures,
      ...slidersOf(terrain, now),
      ...ghosts.map((ghost) => ({ ...ghost, faint: true })),
      ...[...avatars.values()].map((one) => avatarActor(terrain, one, now, isOut(one.seat))),
      ...[...balls.values()].map((ball) => ballActor(terrain, ball, now)),
      ...snowballs.map((snowball) => snowballActor(room, snowball, now)),
    ].filter(({ box, point }) => overlaps(box, point, view));
    for (const actor of actors.sort(byDepth)) {
      const stamp = () =>
        sprites.stamp(actor.key(now), actor.box, actor.point, (pen) => actor.draw(pen, now));
      if (!actor.faint && actor.hiddenBy.length === 0) stamp();
      else {
        this.pen.aside((context) => {
          if (actor.faint) context.globalAlpha = 0.6;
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
