/** Rewords the server's refusals, which speak of kinds and places as a room file does. */

import type { KindOfItem } from "../messages.gen";
import { titleOf } from "./shelves";

export function inPlainWords(reason: string, detail: string, kinds: readonly KindOfItem[]): string {
  if (reason === "bad_word" || reason === "muted") return detail; // These quote people.
  return detail
    .replace(/\b(on the|\d of|is no) (\w+)/g, (whole, lead, name) => {
      const kind = kinds.find((one) => one.name === name);
      return kind ? `${lead} “${titleOf(kind)}”` : whole;
    })
    .replace(/(?:at |(from ))\[\d+, \d+\]/g, "$1there")
    .replace(/ \([a-z_]+\)|`/g, "");
}
