/** A still picture of a figure, or of a part of it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { drawAvatar, type Portrait } from "../art/avatar";
import { outfitOf } from "../model/figure";
import { penFor } from "../view/sprites";

const PIXELS = 160;

/** A square of the drawing: how far above the feet its centre is, and its side. */
export type Crop = readonly [up: number, side: number];

interface Props extends Pick<Portrait, "gender" | "gesture"> {
  figure: string;
  crop: Crop;
}

export function Likeness({ figure, gender, gesture, crop: [up, side] }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = penFor(canvas.current);
    const scale = PIXELS / side;
    pen.context.resetTransform();
    pen.context.clearRect(0, 0, PIXELS, PIXELS);
    pen.context.setTransform(scale, 0, 0, scale, PIXELS / 2, PIXELS / 2 + up * scale);
    drawAvatar(pen, { outfit: outfitOf(figure), gender, effect: {}, direction: 2.5, gesture });
  }, [figure, gender, gesture, up, side]);
  return <canvas ref={canvas} class="plaza-likeness" width={PIXELS} height={PIXELS} />;
}
