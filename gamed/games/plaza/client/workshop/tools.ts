/** What a click or a drag in the room does, for each thing that a builder may have in hand. */

import type { KindOfItem } from "../messages.gen";
import { distance, type Tile } from "../model/iso";
import type { Item } from "../model/item";
import type { Room } from "../model/room";
import { isGround } from "../model/terrain";
import { type Builder, DOOR, RULE_BOX } from "./builder";
import { type Draft, TOO_MANY } from "./draft";
import {
  type Area,
  areaOf,
  everythingIn,
  fill,
  type Ghost,
  isCovered,
  isWithin,
  placing,
  removing,
  setDown,
} from "./fitting";

/** What is under the pointer: a tile of the floor, and the item that is seen there. */
export interface Spot {
  tile: Tile;
  item?: Item;
}

/** A click is a stroke that ends where it begins. */
export interface Stroke {
  from: Spot;
  to: Spot;
}

/** What a stroke would do, to be shown first. */
export interface Plan {
  ghosts?: Ghost[];
  /** Those that it would choose, or else remove. */
  chosen?: Item[];
  doomed?: Item[];
  area?: Area & { fits: boolean; z?: number };
  commit(): void;
}

export interface Tool {
  /** Whether a drag from there is a stroke. Any other moves the camera. */
  drags(from: Spot): boolean;
  plan(stroke: Stroke): Plan;
}

const always = () => true;

export function toolOf(builder: Builder, room: Room): Tool {
  const { tab, kind, draft, selected, carrying } = builder;
  if (draft.value) return picker(builder, room, draft.value);
  if (tab.value === "furniture" && kind.value) return placer(builder, room, kind.value);
  if (tab.value === "erase") return eraser(builder, room);
  if (tab.value === "floor") return painter(builder, room);
  return selected && carrying.value ? carrier(builder, room, selected) : selector(builder, room);
}

/** Pointing at the side of a crate means the top of its stack. */
const restOf = ({ tile, item }: Spot): Tile =>
  item?.kind.stackable && item.kind.height ? item : tile;

function placer(builder: Builder, room: Room, kind: KindOfItem): Tool {
  return {
    drags: () => !kind.loose,
    plan({ from, to }) {
      const rows = fill(kind, builder.rotation.value, areaOf(restOf(from), restOf(to)));
      const ghosts = rows.flat().map((item) => setDown(room, item));
      const wire = () => {
        const box = builder.director.room?.terrain.topAt(restOf(from));
        if (box?.kind.name === RULE_BOX && ghosts.length === 1) builder.inspect(box);
      };
      // The server has the words for a misfit, and asking for that alone builds nothing by halves.
      const misfit = ghosts.find(({ fits }) => !fits);
      return {
        ghosts,
        commit: () => builder.outbox.send(placing(misfit ? [[misfit.item]] : rows), wire),
      };
    },
  };
}

/** The one item that is pointed at, or all that are on top in a rectangle. */
function sweep(room: Room, { from, to }: Stroke): { items: Item[]; area?: Plan["area"] } {
  if (from === to) return { items: from.item ? [from.item] : [] };
  const base = ({ tile, item }: Spot) => (item && !isGround(item.kind) ? item : tile);
  const area = { ...areaOf(base(from), base(to)), fits: true };
  const items = everythingIn(room).filter((item) => isWithin(item, area) && !isCovered(room, item));
  return { items, area };
}

function eraser(builder: Builder, room: Room): Tool {
  return {
    drags: always,
    plan(stroke) {
      const { items, area } = sweep(room, stroke);
      return { doomed: items, area, commit: () => builder.outbox.send(removing(items)) };
    },
  };
}

function picker({ director }: Builder, room: Room, draft: Draft): Tool {
  return {
    drags: () => draft.picked !== undefined,
    plan(stroke) {
      if (!draft.picked) return { commit() {} };
      const { items, area } = sweep(room, stroke);
      const { kind } = stroke.from.item ?? {};
      const chosen = items.filter((item) => !kind || item.kind === kind);
      const commit = () => {
        const all = draft.pick(chosen.map(({ id }) => id));
        if (!all) director.fanfare.notify(TOO_MANY, "warning");
      };
      return { chosen, area, commit };
    },
  };
}

function painter({ brush, outbox }: Builder, room: Room): Tool {
  const { terrain } = room;
  return {
    drags: () => brush.value !== DOOR,
    plan({ from, to }) {
      const area = areaOf(from.tile, to.tile);
      const { x, y } = area;
      if (brush.value === DOOR) {
        const fits = terrain.at(x, y)?.stack.every(({ kind }) => kind.walkable) ?? false;
        return { area: { ...area, fits }, commit: () => outbox.send([{ type: "MoveDoor", x, y }]) };
      }
      const z = Number.parseInt(brush.value, 33) * 4;
      const changing = terrain.cells.filter((cell) => isWithin(cell, area) && cell.floor !== z);
      const erasing = Number.isNaN(z);
      const fits =
        !changing.some(({ stack }) => stack.length > 0) &&
        !(erasing && isWithin(terrain.door, area));
      return {
        area: { ...area, fits, z: erasing ? undefined : z },
        commit: () => outbox.send([{ type: "Paint", ...area, tile: brush.value }]),
      };
    },
  };
}

function moving(builder: Builder, room: Room, item: Item, { x, y }: Tile): Plan {
  const ghost = setDown(room, { ...item, x, y });
  return {
    ghosts: [{ ...ghost, fits: ghost.fits && !isCovered(room, item) }],
    commit() {
      if (x >= 0 && y >= 0 && distance(item, { x, y }) > 0) builder.shift(item, { x, y });
      builder.select(item);
    },
  };
}

function carrier(builder: Builder, room: Room, item: Item): Tool {
  return { drags: always, plan: ({ to }) => moving(builder, room, item, restOf(to)) };
}

function selector(builder: Builder, room: Room): Tool {
  return {
    // A floor that moved whenever it was dragged would leave no way to look around.
    drags: ({ item }) => item !== undefined && (item === builder.selected || !isGround(item.kind)),
    plan({ from, to }) {
      const { item } = from;
      if (item && from !== to) {
        const tile = { x: item.x + to.tile.x - from.tile.x, y: item.y + to.tile.y - from.tile.y };
        const plan = moving(builder, room, item, tile);
        const commit = () => {
          builder.open("select");
          plan.commit();
        };
        return { ...plan, commit };
      }
      const commit = () => {
        if (item) builder.open("select");
        else if (!builder.selected && room.terrain.isWalkable(from.tile))
          builder.director.walk(from.tile);
        builder.select(item);
      };
      return { chosen: item ? [item] : [], commit };
    },
  };
}
