/** Tells from the room whether a command was obeyed, when its answer was lost. */

import type { Signal } from "@preact/signals";
import type { Director } from "../director";
import type { Command } from "../messages.gen";
import { distance } from "../model/iso";
import { everythingIn } from "./fitting";

/** It is made before the command is sent. Those that it never finds are harmless to repeat. */
export function receiptFor(
  command: Command,
  director: Director,
  undoable: Signal<number>,
): () => boolean {
  const items = () => (director.room ? everythingIn(director.room) : []);
  const [known, before] = [new Set(items().map(({ id }) => id)), undoable.value];
  const added = () => items().filter(({ id }) => !known.has(id));
  return () => {
    switch (command.type) {
      case "Place":
        return added().some((it) => it.kind.name === command.kind && distance(it, command) === 0);
      case "Paste":
        return added().some(({ x }) => x === command.x) && added().some(({ y }) => y === command.y);
      case "Remove":
        return !command.items.some((id) => director.room?.item(id));
      case "Undo":
      case "Redo":
        return undoable.value !== before;
      default:
        return false;
    }
  };
}
