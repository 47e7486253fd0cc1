/** Speech bubbles. They are elements, so that the browser wraps and shapes any script. */

import { type Box, clamp, overlaps, type Point } from "../model/iso";

const MOST_BUBBLES = 12;
const GAP = 4;

interface Bubble {
  seat: number;
  element: HTMLElement;
  until: number;
}

export class Bubbles {
  /** The newest first. */
  private shown: Bubble[] = [];

  constructor(private readonly layer: HTMLElement) {}

  say(seat: number, text: string, now: number): void {
    const element = document.createElement("div");
    element.className = "plaza-bubble";
    const words = element.appendChild(document.createElement("span"));
    words.dir = "auto";
    words.textContent = text;
    this.keep((bubble, index) => bubble.seat !== seat && index < MOST_BUBBLES - 1);
    this.shown.unshift({ seat, element, until: now + 4500 + Math.min(text.length, 120) * 50 });
    this.layer.append(element);
  }

  /** Puts each bubble over its speaker, and an older one above any newer that is in its way. */
  place(anchorOf: (seat: number) => Point | undefined, now: number): void {
    this.keep(({ seat, until }) => now < until && anchorOf(seat) !== undefined);
    const sized = this.shown.map(({ seat, element }) => {
      return { seat, element, width: element.offsetWidth, height: element.offsetHeight };
    });
    const taken: Box[] = [];
    for (const { seat, element, width, height } of sized) {
      const [x, y] = anchorOf(seat) ?? [0, 0];
      const left = clamp(x - width / 2, GAP, this.layer.clientWidth - width - GAP);
      const size = { left: 0, top: 0, right: width, bottom: height };
      let top = y - height;
      for (const other of taken.toSorted((one, next) => next.bottom - one.bottom)) {
        if (overlaps(size, [left, top], other)) top = other.top - height - GAP;
      }
      top = Math.max(top, GAP);
      taken.push({ left, top, right: left + width, bottom: top + height });
      element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
      element.style.setProperty("--tail", `${Math.round(clamp(x - left, 14, width - 14))}px`);
    }
  }

  private keep(wanted: (bubble: Bubble, index: number) => boolean): void {
    this.shown = this.shown.filter((bubble, index) => {
      const kept = wanted(bubble, index);
      if (!kept) bubble.element.remove();
      return kept;
    });
  }
}
