/** The ground: the floor plan, with the furniture that is laid or built on it. */

import { type Box, type Place, type Point, project, QUARTER, type Tile, tileUnder } from "./iso";
import { type Item, tilesOf } from "./item";

const GROUND_KINDS = /^(turf|rug|platform|crate|(icetag|rollerskate|bunnyrun)_field)$/;

export const isGround = (item: Item) => GROUND_KINDS.test(item.kind.name);

export interface Layer {
  item: Item;
  /** The outer edges, in tiles, of the connected patch of its kind. */
  patch?: Box;
}

export interface Cell extends Tile {
  floor: number;
  top: number;
  /** From the bottom up. */
  layers: Layer[];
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
  private readonly rows: (Cell | undefined)[][];

  constructor(
    plan: readonly string[],
    readonly door: Tile,
    items: Iterable<Item>,
  ) {
    this.rows = plan.map((row, y) =>
      [...row].map((mark, x) => {
        const floor = Number.parseInt(mark, 33) * 4;
        return Number.isNaN(floor) ? undefined : { x, y, floor, top: floor, layers: [] };
      }),
    );
    this.cells = this.rows.flat().filter((cell) => cell !== undefined);
    this.cells.sort((one, other) => one.x + one.y - other.x - other.y);
    for (const item of [...items].filter(isGround).sort((one, other) => one.z - other.z)) {
      this.lay(item);
    }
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
    for (const { x, y } of tilesOf(item)) {
      const cell = this.at(x, y);
      if (!cell) continue;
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
