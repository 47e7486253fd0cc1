/** The ground, cached in chunks. Only the tiles that have changed are drawn again. */

import { drawCover, drawGround, reachOf, type Setting } from "../art/ground";
import type { Pen } from "../art/pen";
import { park } from "../art/themes/park";
import { type Theme, WALL_HEIGHT } from "../art/themes/theme";
import { type Box, overlaps, union } from "../model/iso";
import type { Room } from "../model/room";
import type { Cell, Terrain } from "../model/terrain";
import { wallsOf } from "../model/walls";
import { cycleAt } from "./motion";
import type { Sprites } from "./sprites";

const CHUNK_PIXELS = 384;
const DANCE_FLOOR = "dance_tile";

interface Drawn {
  cell: Cell;
  shape: string;
  states: string;
}

function describe(cell: Cell, beat: number): Drawn {
  let [shape, states] = [String(cell.floor), ""];
  for (const { item, patch } of cell.layers) {
    shape += ` ${item.kind.name} ${item.z} ${patch && Object.values(patch)}`;
    states += ` ${item.kind.name === DANCE_FLOOR ? beat : item.state}`;
  }
  return { cell, shape, states };
}

function* chunksIn(
  view: Box,
  { scale }: Sprites,
  edition: number,
): Generator<[key: string, chunk: Box]> {
  const size = CHUNK_PIXELS / scale;
  for (let row = Math.floor(view.top / size); row * size < view.bottom; row++) {
    for (let column = Math.floor(view.left / size); column * size < view.right; column++) {
      const [left, top] = [column * size, row * size];
      yield [
        `ground ${edition} ${column} ${row}`,
        { left, top, right: left + size, bottom: top + size },
      ];
    }
  }
}

export class Ground {
  private drawn = new Map<number, Drawn>();
  private terrain?: Terrain;
  private revision = 0;
  private setting: Setting = { theme: park, beat: 0 };
  /** A new theme, or a change to the walls, makes a new edition of every chunk. */
  private edition = 0;
  private walls = "";

  paint({ terrain, revision }: Room, theme: Theme, sprites: Sprites, view: Box, now: number): void {
    const before = this.setting;
    const beat = terrain.kinds.has(DANCE_FLOOR) ? cycleAt(now, 4, 2000) : 0;
    this.setting = { theme, beat };
    if (terrain !== this.terrain || theme !== before.theme) {
      const walls = JSON.stringify([theme.title, theme.walls && wallsOf(terrain)]);
      if (walls !== this.walls) this.edition++;
      this.walls = walls;
    }
    if (terrain !== this.terrain || revision !== this.revision || beat !== before.beat) {
      this.mend(terrain, sprites);
    }
    [this.terrain, this.revision] = [terrain, revision];
    const bounds = { ...terrain.bounds, top: terrain.bounds.top - WALL_HEIGHT / 2 };
    for (const [key, chunk] of chunksIn(view, sprites, this.edition)) {
      if (!overlaps(chunk, [0, 0], bounds)) continue;
      sprites.stamp(key, chunk, [0, 0], (pen) => drawGround(pen, terrain, this.setting, chunk));
    }
  }

  private mend(terrain: Terrain, sprites: Sprites): void {
    const { setting, edition } = this;
    const before = this.drawn;
    const damage = new Map<string, Box>();
    const spoil = (cell: Cell) => {
      const reach = reachOf(cell);
      for (const [key] of chunksIn(reach, sprites, edition))
        damage.set(key, union(reach, damage.get(key)));
    };
    this.drawn = new Map(
      terrain.cells.map((cell) => [cell.y * 256 + cell.x, describe(cell, setting.beat)]),
    );
    for (const [place, { cell, shape }] of before) {
      if (shape !== this.drawn.get(place)?.shape) spoil(cell);
    }
    for (const [place, { cell, shape, states }] of this.drawn) {
      const old = before.get(place);
      if (shape === old?.shape && states === old.states) continue;
      if (shape !== old?.shape || terrain.hiding(terrain.surface(cell)).length > 0) spoil(cell);
      else {
        for (const [key] of chunksIn(reachOf(cell), sprites, edition)) {
          sprites.retouch(key, (pen) => drawCover(pen, terrain, cell, setting.beat));
        }
      }
    }
    for (const [key, box] of damage) {
      sprites.retouch(key, (pen) => redraw(pen, terrain, setting, box, sprites.scale));
    }
  }
}

/** It cuts along whole pixels, or a seam would show. */
function redraw(pen: Pen, terrain: Terrain, setting: Setting, box: Box, scale: number): void {
  const whole = (value: number) => Math.round(value * scale) / scale;
  const [left, top] = [whole(box.left), whole(box.top)];
  const [width, height] = [whole(box.right) - left, whole(box.bottom) - top];
  pen.rect(left, top, width, height).inside(() => {
    pen.context.clearRect(left, top, width, height);
    drawGround(pen, terrain, setting, box);
  });
}
