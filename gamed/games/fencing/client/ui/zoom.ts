/** The size of a square: the whole grid fits its frame, or else it is zoomed in and scrolls. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Grid } from "../messages.gen";

// From one square to the next, in pixels.
const LEAST_LEGIBLE = 20;
const ZOOMED = 36;
const LARGEST = 76;
/** Room round the grid for the cursor's outline. */
const MARGINS = 12;

export function useZoom({ width, height }: Grid, solving: boolean) {
  const frame = useRef<HTMLDivElement>(null);
  const fitting = useSignal(ZOOMED);
  const frameSize = useSignal("");
  /** The player's own choice, once they have made one. */
  const wish = useSignal<boolean | null>(null);

  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    function measure() {
      const across = (element.offsetWidth - MARGINS) / width;
      const down = (element.offsetHeight - MARGINS) / height;
      fitting.value = Math.max(2, Math.floor(Math.min(across, down, LARGEST)));
      frameSize.value = `${element.offsetWidth}x${element.offsetHeight}`;
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [width, height]);

  const useful = fitting.value < ZOOMED * 0.8;
  const on = useful && (wish.value ?? (solving && fitting.value < LEAST_LEGIBLE));
  const toggle = () => (wish.value = !on);
  const pitch = on ? ZOOMED : fitting.value;
  return { frame, frameSize: frameSize.value, useful, on, toggle, pitch };
}
