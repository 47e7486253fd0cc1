/** Keeps buttons from appearing under a thumb that is tapping something else. */

import { clamp, type Point } from "../model/iso";

const STILL_MS = 700;
const THUMB = 24;
const MARGIN = 8;

/** A `ref` that hides a new element, in its place, until nothing has tapped there for a moment. */
export function clearOfThumb(element: HTMLElement | null): void {
  if (!element) return;
  const show = () => {
    removeEventListener("pointerdown", waitLonger, true);
    delete element.dataset.waiting;
  };
  const waitLonger = ({ clientX: x, clientY: y }: PointerEvent) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    if (Math.hypot(x - clamp(x, left, right), y - clamp(y, top, bottom)) > THUMB) return;
    clearTimeout(timer);
    timer = setTimeout(show, STILL_MS);
  };
  let timer = setTimeout(show, STILL_MS);
  element.dataset.waiting = "";
  addEventListener("pointerdown", waitLonger, true);
}

/** Puts a menu below the point that was tapped, or above it where there is no room. */
export function placeBeside(element: HTMLElement, [x, y]: Point): void {
  const { offsetWidth, offsetHeight, parentElement: stage } = element;
  if (!stage) return;
  const [right, bottom] = [stage.clientWidth - MARGIN, stage.clientHeight - MARGIN];
  const below = y + THUMB / 2;
  const above = y - THUMB / 2 - offsetHeight;
  const top = below + offsetHeight > bottom && above >= MARGIN ? above : below;
  element.style.left = `${clamp(x - offsetWidth / 2, MARGIN, right - offsetWidth)}px`;
  element.style.top = `${clamp(top, MARGIN, bottom - offsetHeight)}px`;
}
