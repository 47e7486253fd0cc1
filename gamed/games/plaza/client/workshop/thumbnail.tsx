/** A kind of furniture, drawn small. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { drawingOf } from "../art/catalogue";
import { turned } from "../art/pen";
import type { KindOfItem } from "../messages.gen";
import { specimen } from "../model/item";
import { penFor } from "../view/sprites";

const PIXELS = 128;
const LARGEST_SCALE = 2.4;
const SAMPLE_KIT = "ch-225-73.lg-275-92";

export function Thumbnail({ kind, rotation = 4 }: { kind: KindOfItem; rotation?: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = penFor(canvas.current);
    const { box, pieces } = drawingOf(kind);
    const state = Number(kind.name === "light_tile");
    const item = { ...specimen(kind, { x: 0, y: 0, z: 0 }, rotation), state, kit: SAMPLE_KIT };
    const scale = Math.min(
      PIXELS / (box.right - box.left),
      PIXELS / (box.bottom - box.top),
      LARGEST_SCALE,
    );
    const depthOf = ({ across = 0, ahead = 0, flat = false }) => {
      const { x, y } = turned(rotation, across, ahead);
      return flat ? -2 : x + y;
    };
    pen.context.clearRect(0, 0, PIXELS, PIXELS);
    for (const { draw } of pieces.toSorted((one, other) => depthOf(one) - depthOf(other))) {
      pen.aside((context) => {
        context.setTransform(
          scale,
          0,
          0,
          scale,
          PIXELS / 2,
          (PIXELS - (box.top + box.bottom) * scale) / 2,
        );
        pen.rotation = rotation;
        draw(pen, item, 0);
      });
    }
  }, [kind, rotation]);
  return <canvas ref={canvas} class="plaza-thumbnail" width={PIXELS} height={PIXELS} />;
}
