/** Draws what a stroke would do, what is selected, and the grid that the floor can grow on. */

import { ALARM, GOLD, INK, WHITE } from "../art/colour";
import type { Pen } from "../art/pen";
import { project } from "../model/iso";
import { asSeen, centreOf, heightOf, type Item } from "../model/item";
import type { Room } from "../model/room";
import type { Sketch } from "../view/stage";
import type { Builder } from "./builder";
import { type Area, boundsOf, footprint } from "./fitting";
import type { Plan } from "./strokes";

const FITS = "#52d69b";
const PICKED = "#4fe3e0";
const SPARE_TILES = 4;
const MOST_GHOSTS = 300;

function outline(
  pen: Pen,
  { x, y, to_x, to_y }: Area,
  z: number,
  colour: string,
  fill = "44",
): void {
  pen.onFloor(z, () => {
    pen.rect(x - 0.46, y - 0.46, to_x - x + 0.92, to_y - y + 0.92, 0.08).fill(colour + fill);
    pen.stroke(`${INK}66`, 0.1).stroke(colour, 0.055);
  });
}

function cross(pen: Pen, item: Item): void {
  const { x, y } = centreOf(item);
  const [left, top] = project(x, y, item.z + heightOf(item));
  for (const [colour, width] of [
    [INK, 6],
    [WHITE, 3],
  ] as const) {
    for (const side of [-1, 1]) {
      pen.path([left - 7 * side, top - 5], [left + 7 * side, top + 5]).stroke(colour, width);
    }
  }
}

/** Round its foot and its top, so that it shows on a tall item as on a flat one. */
function cage(pen: Pen, item: Item, colour: string): void {
  const tall = heightOf(item);
  if (tall) outline(pen, footprint(item), item.z, colour, "00");
  outline(pen, footprint(item), item.z + tall, colour);
}

function drawGrid(pen: Pen, { terrain }: Room, across: number, down: number): void {
  pen.onFloor(0, () => {
    pen.path();
    for (let y = 0; y < down; y++) {
      for (let x = 0; x < across; x++) {
        const hidden = terrain.at(x, y) || terrain.pick(project(x, y));
        if (!hidden) pen.context.rect(x - 0.44, y - 0.44, 0.88, 0.88);
      }
    }
    pen.fill("#ffffff12").stroke("#ffffff55", 0.025);
  });
}

export function sketchOf(builder: Builder, room: Room, plan?: Plan): Sketch {
  const { ghosts = [], chosen = [], doomed = [], area } = plan ?? {};
  const misfits = ghosts.filter(({ fits }) => !fits).slice(0, MOST_GHOSTS);
  const few = ghosts.length <= MOST_GHOSTS ? ghosts : [];
  const first = ghosts[0]?.item;

  const draft = builder.rules.draft.value;
  const named = draft?.picked ? [draft.picked] : (draft?.lines.value ?? []);
  const targets = named.flatMap(({ step }) => step.items.flatMap((id) => room.item(id) ?? []));
  const selected = draft ? [room.item(draft.box) ?? []].flat() : builder.selected;

  const now = builder.director.host.now();
  const side = builder.director.workshop.value?.side_tiles ?? 0;
  const { plan: rows } = room.layout;
  const across = Math.min(side, (rows[0]?.length ?? 0) + SPARE_TILES);
  const down = Math.min(side, rows.length + SPARE_TILES);
  const flooring = builder.tab.value === "floor" && !draft;
  const [[left], [right], [, bottom]] = [
    project(0, down),
    project(across, 0),
    project(across, down),
  ];

  return {
    bounds: flooring ? { left, right, top: 0, bottom } : undefined,
    ghosts: few.map(({ item }) => item),
    drawUnder(pen) {
      if (flooring) drawGrid(pen, room, across, down);
    },
    drawOver(pen) {
      if (first) {
        const whole = boundsOf(ghosts.map(({ item }) => item));
        outline(
          pen,
          whole,
          first.z,
          misfits.length ? ALARM : FITS,
          few.length && !misfits.length ? "18" : "77",
        );
      }
      if (area) {
        const [foot, colour] = [room.terrain.surface(area).z, area.fits ? WHITE : ALARM];
        outline(pen, area, foot, colour, "22");
        if (flooring) outline(pen, area, area.z ?? foot, colour, "66");
      }
      for (const item of targets) cage(pen, asSeen(item, now), PICKED);
      for (const item of chosen.slice(0, MOST_GHOSTS)) cage(pen, asSeen(item, now), WHITE);
      for (const item of doomed.slice(0, MOST_GHOSTS)) cage(pen, asSeen(item, now), ALARM);
      for (const { item } of misfits) cross(pen, item);
      for (const item of selected) cage(pen, asSeen(item, now), GOLD);
    },
  };
}
