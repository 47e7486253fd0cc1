/** The tools that select items, and that move or paste them as a group. */

import type { Tile } from "../model/iso";
import { type Item, tilesOf } from "../model/item";
import type { Room } from "../model/room";
import { isGround } from "../model/terrain";
import type { Builder } from "./builder";
import { boundsOf, cornerOf, everythingIn, isCovered, isWithin, setDownAll } from "./fitting";
import { areaSwept, type Plan, restOf, type Tool } from "./strokes";

const movedBy = (items: Item[], by: Tile) =>
  items.map((item) => ({ ...item, x: item.x + by.x, y: item.y + by.y }));

/** What brings the middle of a group to a tile, or as near as the room's first rows allow. */
function offsetTo(items: Item[], tile: Tile): Tile {
  const { x, y, to_x, to_y } = boundsOf(items);
  return {
    x: Math.max(-x, tile.x - Math.floor((x + to_x) / 2)),
    y: Math.max(-y, tile.y - Math.floor((y + to_y) / 2)),
  };
}

function moving(builder: Builder, room: Room, items: Item[], by: Tile): Plan {
  const lifted = new Set(items.map(({ id }) => id));
  const stuck = items.some((item) => isCovered(room, item, lifted));
  const ghosts = setDownAll(room, movedBy(items, by), lifted);
  return {
    ghosts: ghosts.map(({ item, fits }) => ({ item, fits: fits && !stuck })),
    commit() {
      builder.select(items);
      builder.move(by);
    },
  };
}

export function carrier(builder: Builder, room: Room): Tool {
  const { selected } = builder;
  return {
    drags: () => true,
    plan: ({ to }) => moving(builder, room, selected, offsetTo(selected, restOf(to))),
  };
}

export function paster(builder: Builder, room: Room): Tool {
  return {
    drags: () => true,
    plan({ to }) {
      const copies = movedBy(builder.copied.value, offsetTo(builder.copied.value, restOf(to)));
      return { ghosts: setDownAll(room, copies), commit: () => builder.paste(cornerOf(copies)) };
    },
  };
}

export function selector(builder: Builder, room: Room): Tool {
  const { selected, director } = builder;
  const adding = builder.adding.value || builder.shiftHeld;
  const choose = (items: Item[]) => (adding ? builder.toggle(items) : builder.select(items));
  // A floor that moved whenever it was dragged would leave nowhere to begin a rectangle.
  const movable = (item: Item) => !adding && (selected.includes(item) || !isGround(item.kind));
  return {
    drags: ({ item }) =>
      adding || builder.tab.value === "select" || (item !== undefined && movable(item)),
    plan({ from, to }) {
      const { item } = from;
      if (from === to) {
        const chosen = item ? [item] : [];
        const walks = !item && selected.length === 0 && room.terrain.isWalkable(from.tile);
        return { chosen, commit: () => (walks ? director.walk(from.tile) : choose(chosen)) };
      }
      if (item && movable(item)) {
        const by = { x: to.tile.x - from.tile.x, y: to.tile.y - from.tile.y };
        return moving(builder, room, selected.includes(item) ? selected : [item], by);
      }
      const area = areaSwept({ from, to });
      const chosen = everythingIn(room).filter((one) =>
        tilesOf(one).some((tile) => isWithin(tile, area)),
      );
      return { chosen, area, commit: () => choose(chosen) };
    },
  };
}
