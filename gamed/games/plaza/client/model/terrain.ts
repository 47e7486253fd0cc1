/** The ground: the floor plan, with the furniture that is laid or built on it. */

import type { KindOfItem, Layout } from "../messages.gen";
import {
  type Box,
  distance,
  type Place,
  type Point,
  project,
  QUARTER,
  type Tile,
  tileUnder,
} from "./iso";
import { heightOf, type Item, isWalkable, tilesOf } from "./item";

const GROUND_KINDS = /^(turf|rug|platform|crate|plate|finish|freeze_exit|\w+_(field|tile))$/;
const TALLEST_ITEM = 14;

export const isGround = (kind: KindOfItem) => GROUND_KINDS.test(kind.name);

export interface Layer {
  item: Item;
  /** The outer edges, in tiles, of the connected patch of its kind. */
  patch?: Box;
}

export interface Cell extends Tile {
  floor: number;
  top: number;
  /** What is part of the ground, from the bottom up. */
  layers: Layer[];
  /** Those, and all that stands on them. */
  stack: Item[];
}

const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;

export class Terrain {
  /** From the back to the front. */
  readonly cells: Cell[];
  readonly highest: number;
  /** The picture's extent, with room for what stands on it. */
  readonly bounds: Box;
  readonly door: Tile;
  /** The furniture that is no part of the ground. */
  readonly standing: Item[] = [];
  /** The names of the kinds of furniture that there are. */
  readonly kinds = new Set<string>();
  private readonly rows: (Cell | undefined)[][];

  constructor({ plan, door_x, door_y }: Layout, items: Iterable<Item>) {
    this.door = { x: door_x, y: door_y };
    this.rows = plan.map((row, y) =>
      [...row].map((mark, x) => {
        const floor = Number.parseInt(mark, 33) * 4;
        return Number.isNaN(floor) ? undefined : { x, y, floor, top: floor, layers: [], stack: [] };
      }),
    );
    this.cells = this.rows.flat().filter((cell) => cell !== undefined);
    this.cells.sort((one, other) => one.x + one.y - other.x - other.y);
    for (const item of [...items].sort((one, other) => one.layer - other.layer)) this.lay(item);
    for (const cell of this.cells) {
      for (const layer of cell.layers) if (!layer.patch) this.measurePatch(cell, layer);
    }
    this.highest = Math.max(0, ...this.cells.map((cell) => cell.top));
    const tops = this.cells.map(({ x, y, top }) => project(x, y, top));
    this.bounds = {
      left: Math.min(...tops.map(([x]) => x)) - 44,
      right: Math.max(...tops.map(([x]) => x)) + 44,
      top: Math.min(...tops.map(([, y]) => y)) - 110,
      bottom: Math.max(...this.cells.map(({ x, y }) => project(x, y)[1])) + 70,
    };
  }

  at(x: number, y: number): Cell | undefined {
    return this.rows[y]?.[x];
  }

  topAt({ x, y }: Tile): Item | undefined {
    return this.at(x, y)?.stack.at(-1);
  }

  isWalkable(tile: Tile): boolean {
    const top = this.topAt(tile);
    return top ? isWalkable(top) : this.at(tile.x, tile.y) !== undefined;
  }

  seatAt({ x, y }: Tile): Item | undefined {
    const top = this.topAt({ x: Math.round(x), y: Math.round(y) });
    return top?.kind.seat ? top : undefined;
  }

  layerAt(x: number, y: number, kind: string): Layer | undefined {
    return this.at(x, y)?.layers.find(({ item }) => item.kind.name === kind);
  }

  surface({ x, y }: Tile): Place {
    return { x, y, z: this.at(x, y)?.top ?? 0 };
  }

  /** The cell that is seen at a point of the picture. */
  pick(point: Point): Cell | undefined {
    for (let z = this.highest; z >= 0; z--) {
      const { x, y } = tileUnder(point, z);
      const cell = this.at(x, y);
      if (cell && cell.top >= z) return cell;
    }
    return undefined;
  }

  /** The item that is seen at a point, if what is not `solid` is seen through. */
  pickItem(point: Point, solid: (item: Item) => boolean = () => true): Item | undefined {
    for (let z = this.highest + 2 * TALLEST_ITEM; z >= 0; z--) {
      const { x, y } = tileUnder(point, z);
      const cell = this.at(x, y);
      const item = cell?.stack.findLast(
        (one) => one.z <= z && z <= one.z + heightOf(one) && solid(one),
      );
      if (item || (cell && cell.top >= z)) return item;
    }
    return undefined;
  }

  /** The tile of a seat that is seen at a point. */
  pickSeat(point: Point): Tile | undefined {
    const seat = this.pickItem(point, ({ kind }) => kind.seat === true);
    if (!seat) return undefined;
    const under = tileUnder(point, seat.z + seat.kind.height);
    return tilesOf(seat).sort((one, other) => distance(one, under) - distance(other, under))[0];
  }

  /** The higher cells in front of a place, which hide part of what stands there. */
  hiding(place: Place): Cell[] {
    const found = new Set<Cell>();
    const [x, y] = [Math.round(place.x), Math.round(place.y)];
    const rise = (this.highest - place.z) * QUARTER;
    for (let step = 0; rise > 0 && step * 32 < rise + 32; step++) {
      for (const cell of [
        this.at(x + step + 1, y + step),
        this.at(x + step, y + step + 1),
        this.at(x + step + 1, y + step + 1),
      ]) {
        if (cell && (cell.top - place.z) * QUARTER > step * 24) found.add(cell);
      }
    }
    return [...found];
  }

  private lay(item: Item): void {
    const cells = tilesOf(item).flatMap(({ x, y }) => this.at(x, y) ?? []);
    const laid =
      isGround(item.kind) && cells.every(({ layers, stack }) => layers.length === stack.length);
    if (!laid) this.standing.push(item);
    this.kinds.add(item.kind.name);
    for (const cell of cells) {
      cell.stack.push(item);
      if (!laid) continue;
      cell.layers.push({ item });
      cell.top = Math.max(cell.top, item.z + item.kind.height);
    }
  }

  private measurePatch(first: Cell, layer: Layer): void {
    const patch = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    layer.patch = patch;
    const reached: Tile[] = [first];
    for (const { x, y } of reached) {
      patch.left = Math.min(patch.left, x - 0.5);
      patch.top = Math.min(patch.top, y - 0.5);
      patch.right = Math.max(patch.right, x + 0.5);
      patch.bottom = Math.max(patch.bottom, y + 0.5);
      for (const [dx, dy] of SIDES) {
        const next = this.layerAt(x + dx, y + dy, layer.item.kind.name);
        if (!next || next.patch) continue;
        next.patch = patch;
        reached.push({ x: x + dx, y: y + dy });
      }
    }
  }
}
