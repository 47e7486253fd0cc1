/** What a builder has in hand, and what they can do with what they have selected. */

import { signal } from "@preact/signals";
import type { Director } from "../director";
import type { Event, KindOfItem } from "../messages.gen";
import type { Tile } from "../model/iso";
import type { Item } from "../model/item";
import { Draft } from "./draft";
import { removing } from "./fitting";
import { Outbox } from "./outbox";

export const RULE_BOX = "wired_rule";
export const NO_TILE = "x";
export const DOOR = "door";

export type Tab = "furniture" | "select" | "erase" | "floor" | "room";

export class Builder {
  readonly outbox: Outbox;
  readonly tab = signal<Tab>("furniture");
  readonly kind = signal<KindOfItem | undefined>(undefined);
  readonly rotation = signal(4);
  /** A character of the plan, or `DOOR`. */
  readonly brush = signal("0");
  readonly selection = signal<number | undefined>(undefined);
  /** Whether the next click puts the selected item down. */
  readonly carrying = signal(false);
  readonly draft = signal<Draft | undefined>(undefined);

  constructor(readonly director: Director) {
    this.outbox = Outbox.of(director);
  }

  get selected(): Item | undefined {
    return this.director.room?.item(this.selection.value ?? 0);
  }

  readonly hear = (event: Event): void => {
    const { room, workshop } = this.director;
    if (event.type === "Wiring" && workshop.value) {
      this.draft.value = new Draft(event.item, event.rule, workshop.value.behaviours);
    }
    if (event.type === "Frame" && event.removed.length > 0) this.draft.value?.forget(event.removed);
    if (!room?.item(this.draft.value?.box ?? 0)) this.draft.value = undefined;
    if (!this.selected) this.select(undefined);
  };

  open(tab: Tab): void {
    this.tab.value = tab;
    this.select(undefined);
  }

  select(item: Item | undefined): void {
    this.selection.value = item?.id;
    this.carrying.value = false;
  }

  /** Lets go of one thing after another. */
  cancel(): void {
    if (this.draft.value) this.draft.value.picking.value = undefined;
    else if (this.carrying.value) this.carrying.value = false;
    else if (this.selected) this.select(undefined);
    else this.kind.value = undefined;
  }

  turn(): void {
    const { selected } = this;
    if (selected) this.shift(selected, selected, selected.rotation + 2);
    else this.rotation.value = (this.rotation.value + 2) % 8;
  }

  /** A ball may face a diagonal, which nothing can be put down in. */
  shift({ id, rotation: old }: Item, { x, y }: Tile, rotation = old): void {
    this.outbox.send([
      { type: "Shift", item: id, x, y, rotation: (rotation - (rotation % 2)) % 8 },
    ]);
  }

  remove(): void {
    if (this.selected) this.outbox.send(removing([this.selected]));
  }

  undo(): void {
    if (this.outbox.undoable.value) this.outbox.send([{ type: "Undo" }]);
  }

  inspect({ id }: Item): void {
    this.director.send({ type: "Inspect", item: id });
  }
}
