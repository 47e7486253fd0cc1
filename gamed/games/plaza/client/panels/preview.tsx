/** A figure walking on the spot. It turns slowly until a drag or a button takes over. */

import { useEffect, useRef } from "preact/hooks";
import { drawAvatar } from "../art/avatar";
import type { Gender } from "../messages.gen";
import { outfitOf } from "../model/figure";
import { calm } from "../view/motion";
import { penFor } from "../view/sprites";

const [WIDTH, HEIGHT, SCALE] = [64, 86, 8];
const CYCLE_MS = 900;
const SWING_MS = 1100;
const DRAG_PIXELS = 24;

export function Preview({ figure, gender }: { figure: string; gender: Gender }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useRef({ direction: 2, held: false }).current;
  const turn = (by: number) => Object.assign(view, { direction: view.direction + by, held: true });

  useEffect(() => {
    if (!canvas.current) return;
    const pen = penFor(canvas.current);
    const outfit = outfitOf(figure);
    let drawn: number | undefined;
    let frame = requestAnimationFrame(function paint(now) {
      frame = requestAnimationFrame(paint);
      if (calm.matches && drawn === view.direction) return;
      drawn = view.direction;
      pen.context.setTransform(SCALE, 0, 0, SCALE, (WIDTH / 2) * SCALE, (HEIGHT - 11) * SCALE);
      pen.context.clearRect(-WIDTH, -HEIGHT, WIDTH * 2, HEIGHT * 2);
      if (!view.held && !calm.matches) view.direction = 3 + Math.sin(now / SWING_MS) * 1.3;
      const stride = calm.matches ? undefined : (now / CYCLE_MS) % 1;
      drawAvatar(pen, { outfit, gender, effect: {}, direction: view.direction, stride });
    });
    return () => cancelAnimationFrame(frame);
  }, [figure, gender, view]);

  return (
    <>
      <canvas
        ref={canvas}
        width={WIDTH * SCALE}
        height={HEIGHT * SCALE}
        role="img"
        aria-label="Preview"
        onPointerMove={({ buttons, movementX }) => buttons && turn(-movementX / DRAG_PIXELS)}
      />
      <button type="button" onClick={() => turn(1)}>
        Turn
      </button>
    </>
  );
}
