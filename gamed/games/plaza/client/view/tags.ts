/** Where name tags go so that none covers another, or a face. Boxes are the screen's. */

import { type Box, overlaps } from "../model/iso";

const LIFTS = [0, 18, 36];
const HIDDEN = LIFTS.length;
const SETTLE_MS = 700;

export interface Tag {
  seat: number;
  /** Where it would be, right over its figure. */
  box: Box;
  face: Box;
  /** It is placed first, and may cover a face. */
  pinned: boolean;
}

interface Slot {
  row: number;
  /** Since when a lower row has been free. */
  freeSince?: number;
}

/** A tag gives way at once, but comes back only when there has been room for a while. */
export class Tags {
  private slots = new Map<number, Slot>();

  /** How far to lift the tag of each seat. Those for which there is no room are left out. */
  arrange(tags: readonly Tag[], now: number): Map<number, number> {
    const placed = new Map<Tag, Box>();
    const lifts = new Map<number, number>();
    const fits = (tag: Tag, row: number) => {
      const lift = LIFTS[row];
      if (lift === undefined) return false;
      const hits = (other: Box) => overlaps(tag.box, [0, -lift], other);
      for (const [other, box] of placed) if (other !== tag && hits(box)) return false;
      return tag.pinned || !tags.some((other) => other !== tag && hits(other.face));
    };
    const put = (tag: Tag, row: number) => {
      const { box, seat } = tag;
      const lift = LIFTS[row];
      if (lift === undefined) return;
      placed.set(tag, { ...box, top: box.top - lift, bottom: box.bottom - lift });
      lifts.set(seat, lift);
    };
    const slots = new Map<number, Slot>();
    const settle = (tag: Tag) => {
      const firstFree = (from: number): number =>
        from === HIDDEN || fits(tag, from) ? from : firstFree(from + 1);
      const best = firstFree(0);
      const { row = best, freeSince = now } = this.slots.get(tag.seat) ?? {};
      const waits = best < row && now - freeSince < SETTLE_MS && !tag.pinned;
      const next = waits ? firstFree(row) : best;
      const slot = waits && next === row ? { row, freeSince } : { row: next };
      slots.set(tag.seat, slot);
      put(tag, slot.row);
    };

    const others = tags.filter(({ pinned }) => !pinned);
    for (const tag of tags) if (tag.pinned) settle(tag);
    // Those that can stay where they are come before any that looks for a place.
    for (const tag of others) {
      const row = this.slots.get(tag.seat)?.row ?? HIDDEN;
      if (fits(tag, row)) put(tag, row);
    }
    for (const tag of others) settle(tag);
    this.slots = slots;
    return lifts;
  }
}
