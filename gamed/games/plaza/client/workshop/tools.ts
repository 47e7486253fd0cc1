/** What a click or a drag in the room does, for each thing that a builder may have in hand. */

import type { KindOfItem } from "../messages.gen";
import { type Item, specimen, tilesOf } from "../model/item";
import type { Room } from "../model/room";
import { type Builder, DOOR } from "./builder";
import { type Draft, TOO_MANY } from "./draft";
import {
  areaOf,
  everythingIn,
  fill,
  isCovered,
  isWithin,
  placing,
  removing,
  setDown,
} from "./fitting";
import { RULE_BOX } from "./rule-desk";
import { carrier, paster, selector } from "./selecting";
import { areaSwept, type Plan, restOf, type Stroke, type Tool } from "./strokes";

const always = () => true;

export function toolOf(builder: Builder, room: Room): Tool {
  const { tab, kind, carrying } = builder;
  const draft = builder.rules.draft.value;
  if (draft)
    return (draft.trouble.value && !draft.picked ? rehouser : picker)(builder, room, draft);
  if (tab.value === "furniture" && kind.value) return placer(builder, room, kind.value);
  if (tab.value === "erase") return eraser(builder, room);
  if (tab.value === "floor") return painter(builder, room);
  if (carrying.value === "copy") return paster(builder, room);
  return (carrying.value ? carrier : selector)(builder, room);
}

function placer(builder: Builder, room: Room, kind: KindOfItem): Tool {
  const { terrain } = room;
  const doubles = (item: Item) =>
    tilesOf(item).some(({ x, y }) =>
      terrain.at(x, y)?.stack.some((one) => one.kind.name === kind.name),
    );
  return {
    drags: () => !kind.loose,
    plan({ from, to }) {
      const rows = fill(kind, builder.rotation.value, areaOf(restOf(from), restOf(to)));
      // Flooring spreads round its like and obstacles. A click may put it on a platform on its like.
      const flat = kind.stackable && !kind.height;
      const spreads = flat && (from !== to || terrain.topAt(restOf(from))?.kind.name === kind.name);
      const wanted = rows.flat().filter((item) => !(spreads && doubles(item)));
      const all = wanted.map((item) => setDown(room, item));
      const fitting = all.filter(({ fits }) => fits);
      const ghosts = spreads && fitting.length ? fitting : all;
      const wire = () => {
        const box = builder.director.room?.terrain.topAt(restOf(from));
        if (box?.kind.name === RULE_BOX && ghosts.length === 1) builder.rules.open(box.id);
      };
      // The server has the words for a misfit, and asking for that alone builds nothing by halves.
      const misfit = ghosts.find(({ fits }) => !fits);
      const parts = () =>
        misfit ? placing([[misfit.item]], "Place") : placing(rows, spreads ? "Cover" : "Place");
      return { ghosts, commit: () => builder.outbox.send(parts(), wire) };
    },
  };
}

/** Puts down a new box for a rule whose own has gone, or has been given another. */
function rehouser({ outbox, rules, director }: Builder, room: Room, draft: Draft): Tool {
  const kind = room.kinds.find(({ name }) => name === RULE_BOX);
  return {
    drags: () => false,
    plan({ to }) {
      if (!kind) return { commit() {} };
      const ghost = setDown(room, specimen(kind, { ...restOf(to), z: 0 }, 4));
      const wire = () => {
        const box = director.room?.terrain.topAt(ghost.item);
        if (box) rules.rehouse(draft, box.id);
      };
      return { ghosts: [ghost], commit: () => outbox.send(placing([[ghost.item]], "Place"), wire) };
    },
  };
}

/** The one item that is pointed at, or all that are on top in a rectangle. */
function sweep(room: Room, { from, to }: Stroke): { items: Item[]; area?: Plan["area"] } {
  if (from === to) return { items: from.item ? [from.item] : [] };
  const area = areaSwept({ from, to });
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
