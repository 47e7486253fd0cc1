/** Tells taps from drags, pinches and the wheel, for mouse and touch alike. */

import type { Point } from "../model/iso";
import type { Camera } from "../view/camera";

const TAP_SLOP = 9;

/** A drag that does something other than move the camera. Its points are the picture's. */
export interface Drag {
  move(point: Point): void;
  end(dropped: boolean): void;
}

interface Listener {
  tap(point: Point): void;
  hover(point: Point | undefined): void;
  /** It is offered each drag of one finger, or of the main button. */
  grab(point: Point): Drag | undefined;
}

const gap = (one: Point, other: Point) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export function watchPointer(canvas: HTMLElement, camera: Camera, listener: Listener): void {
  const pressed = new Map<number, Point>();
  let dragging = false;
  let drag: Drag | undefined;
  const locate = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const endDrag = (dropped: boolean) => {
    drag?.end(dropped);
    drag = undefined;
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, locate(event));
    dragging = pressed.size > 1 || event.button !== 0;
    endDrag(false);
  });

  canvas.addEventListener("pointermove", (event) => {
    const point = locate(event);
    const before = pressed.get(event.pointerId);
    if (event.pointerType === "mouse") listener.hover(point);
    if (!before || (!dragging && gap(before, point) < TAP_SLOP)) return;
    if (!dragging) drag = listener.grab(before);
    dragging = true;
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.magnify(gap(point, other) / Math.max(gap(before, other), 1), other);
    else if (drag) drag.move(camera.toRoom(point));
    else camera.pan(point[0] - before[0], point[1] - before[1]);
    pressed.set(event.pointerId, point);
  });

  for (const ending of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(ending, (event) => {
      pressed.delete(event.pointerId);
      endDrag(ending === "pointerup");
    });
  }
  canvas.addEventListener("pointerleave", () => listener.hover(undefined));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Acting any sooner would let this same click land on the menu that it opens.
  canvas.addEventListener("click", (event) => {
    if (!dragging) listener.tap(locate(event));
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
      camera.magnify(Math.exp((-event.deltaY * pixels) / 600), locate(event));
    },
    { passive: false },
  );
}
