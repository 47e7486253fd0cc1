/** A figure walking on the spot, which a button turns around. */

import { useEffect, useRef, useState } from "preact/hooks";
import { drawAvatar } from "../art/avatar";
import type { Gender } from "../messages.gen";
import { outfitOf } from "../model/figure";
import { calm } from "../view/motion";
import { penFor } from "../view/sprites";

const [WIDTH, HEIGHT, SCALE] = [60, 80, 8];
const CYCLE_MS = 900;

export function Preview({ figure, gender }: { figure: string; gender: Gender }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [direction, setDirection] = useState(2);

  useEffect(() => {
    if (!canvas.current) return;
    const pen = penFor(canvas.current);
    const outfit = outfitOf(figure);
    let frame = requestAnimationFrame(function paint(now) {
      frame = requestAnimationFrame(paint);
      pen.context.setTransform(SCALE, 0, 0, SCALE, (WIDTH / 2) * SCALE, (HEIGHT - 11) * SCALE);
      pen.context.clearRect(-WIDTH, -HEIGHT, WIDTH * 2, HEIGHT * 2);
      const stride = calm.matches ? undefined : (now / CYCLE_MS) % 1;
      drawAvatar(pen, { outfit, gender, effect: {}, direction, stride });
    });
    return () => cancelAnimationFrame(frame);
  }, [figure, gender, direction]);

  return (
    <>
      <canvas
        ref={canvas}
        width={WIDTH * SCALE}
        height={HEIGHT * SCALE}
        role="img"
        aria-label="Preview"
      />
      <button type="button" onClick={() => setDirection((direction + 1) % 8)}>
        Turn
      </button>
    </>
  );
}
