/** A builder's keys. */

import { isTyping } from "../input/keys";
import type { Builder } from "./builder";
import { NUDGES } from "./selection";

export function press(builder: Builder, event: KeyboardEvent): void {
  if (isTyping(event) || event.altKey) return;
  const key = (event.ctrlKey || event.metaKey ? "ctrl " : "") + event.key.toLowerCase();
  const holding = builder.selection.value.length > 0;
  const copying = holding && !getSelection()?.toString(); // Marked text is the browser's to copy.
  const [, , , nudge] = NUDGES.find(([name]) => name.toLowerCase() === key) ?? [];
  if (key === "escape") builder.cancel();
  else if (builder.rules.draft.value) return;
  else if (key === "ctrl y" || (key === "ctrl z" && event.shiftKey)) builder.redo();
  else if (key === "ctrl z") builder.undo();
  else if (copying && (key === "ctrl c" || key === "ctrl x")) builder.copy(key === "ctrl x");
  else if (key === "ctrl v") builder.takeCopy();
  else if (key === "r") builder.turn();
  else if (key === "delete" || key === "backspace") builder.remove();
  else if (nudge && holding) {
    event.stopImmediatePropagation(); // Or the builder's figure would walk too.
    if (!(event.repeat && builder.outbox.busy)) builder.move(nudge);
  } else return;
  event.preventDefault();
}
