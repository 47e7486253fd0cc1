/** What a builder has in hand, and what they can do with what they have selected. */

import { signal } from "@preact/signals";
import type { Director } from "../director";
import type { Event, KindOfItem } from "../messages.gen";
import type { Tile } from "../model/iso";
import type { Item } from "../model/item";
import { cornerOf, ITEMS_AT_ONCE, removing } from "./fitting";
import { Outbox } from "./outbox";
import { RuleDesk } from "./rule-desk";

export const NO_TILE = "x";
export const DOOR = "door";

export type Tab = "furniture" | "select" | "erase" | "floor" | "room";

const builders = new WeakMap<Director, Builder>();

export class Builder {
  readonly outbox: Outbox;
  readonly rules: RuleDesk;
  readonly tab = signal<Tab>("furniture");
  readonly kind = signal<KindOfItem | undefined>(undefined);
  readonly rotation = signal(4);
  /** A character of the plan, or `DOOR`. */
  readonly brush = signal("0");
  readonly selection = signal<number[]>([]);
  /** Whether a click adds to the selection, as it does while Shift is held. */
  readonly adding = signal(false);
  shiftHeld = false;
  /** What the next click puts down. */
  readonly carrying = signal<"selection" | "copy" | undefined>(undefined);
  /** A likeness of what the server would paste. */
  readonly copied = signal<Item[]>([]);

  /** It outlasts the bench, so that a long change is finished even if that is put away. */
  static of(director: Director): Builder {
    const builder = builders.get(director) ?? new Builder(director);
    builders.set(director, builder);
    return builder;
  }

  private constructor(readonly director: Director) {
    this.outbox = new Outbox(director);
    this.rules = new RuleDesk(director, this.outbox);
    director.listeners.add((event) => this.hear(event));
  }

  get selected(): Item[] {
    return this.present(this.selection.value);
  }

  open(tab: Tab): void {
    this.tab.value = tab;
    this.adding.value = false;
    this.select([]);
  }

  select(items: Item[]): void {
    if (items.length > ITEMS_AT_ONCE) {
      this.director.fanfare.notify(`Select up to ${ITEMS_AT_ONCE} items at once.`, "warning");
      return;
    }
    if (items.length > 0) this.tab.value = "select";
    this.selection.value = items.map(({ id }) => id);
    this.carrying.value = undefined;
  }

  /** Adds items to the selection, or takes them out if all are in. */
  toggle(items: Item[]): void {
    const { selected } = this;
    const known = items.every((item) => selected.includes(item));
    const rest = selected.filter((item) => !items.includes(item));
    this.select(known ? rest : [...rest, ...items]);
  }

  /** Lets go of one thing after another. */
  cancel(): void {
    const draft = this.rules.draft.value;
    if (draft) draft.picking.value = undefined;
    else if (this.carrying.value) this.carrying.value = undefined;
    else if (this.selected.length > 0) this.select([]);
    else this.kind.value = undefined;
  }

  turn(): void {
    const ids = this.selection.value;
    if (ids.length === 0) this.rotation.value = (this.rotation.value + 2) % 8;
    if (ids.length !== 1) return;
    this.outbox.send([
      () => {
        const [item] = this.present(ids);
        if (!item) return undefined;
        // A ball may face a diagonal, which nothing can be put down in.
        const { id, x, y, rotation } = item;
        return { type: "Shift", item: id, x, y, rotation: (rotation + 2 - (rotation % 2)) % 8 };
      },
    ]);
  }

  /** Moves the selection by so many tiles. */
  move(by: Tile): void {
    const ids = this.selection.value;
    this.outbox.send([
      () => {
        const items = this.present(ids);
        if (items.length === 0 || !(by.x || by.y)) return undefined;
        const corner = cornerOf(items);
        const [x, y] = [corner.x + by.x, corner.y + by.y];
        if (x >= 0 && y >= 0) return { type: "Move", items: items.map(({ id }) => id), x, y };
        this.director.fanfare.notify("There is no floor there.", "warning");
        return undefined;
      },
    ]);
  }

  remove(): void {
    this.outbox.send(removing(this.selected));
  }

  copy(cutting = false): void {
    const { selected, outbox } = this;
    if (selected.length === 0) return;
    const before = this.copied.value;
    this.copied.value = selected.map((item) => ({ ...item }));
    const done = () => {
      if (cutting) outbox.send(removing(selected));
      else this.director.fanfare.notify("Copied. Paste puts it down.", "wired");
    };
    outbox.send([{ type: "Copy", items: this.selection.value }], done, () => {
      this.copied.value = before;
      return false;
    });
  }

  /** Takes up what was copied, for the next click to put down. */
  takeCopy(): void {
    if (this.copied.value.length === 0) return;
    this.open("select");
    this.carrying.value = "copy";
  }

  paste({ x, y }: Tile): void {
    this.outbox.send([{ type: "Paste", x, y }], undefined, (reason) => {
      if (reason !== "nothing_copied") return false;
      this.copied.value = [];
      this.carrying.value = undefined;
      return false;
    });
  }

  undo(): void {
    this.retrace("Undo", this.outbox.undoable);
  }

  redo(): void {
    this.retrace("Redo", this.director.redoable);
  }

  /** The server drops a change that can no longer be undone or redone. */
  private retrace(type: "Undo" | "Redo", count: { value: number }): void {
    this.outbox.send([() => (count.value ? { type } : undefined)], undefined, (reason) => {
      if (/^(cannot|nothing_to)_/.test(reason)) count.value = Math.max(0, count.value - 1);
      return false;
    });
  }

  private present(ids: number[]): Item[] {
    return ids.flatMap((id) => this.director.room?.item(id) ?? []);
  }

  private hear(event: Event): void {
    if (event.type === "Pasted" && this.carrying.value === "copy") {
      this.select(this.present(event.items));
    }
    const { selected } = this;
    if (selected.length < this.selection.value.length) {
      this.selection.value = selected.map(({ id }) => id);
      if (this.carrying.value === "selection") this.carrying.value = undefined;
    }
  }
}
