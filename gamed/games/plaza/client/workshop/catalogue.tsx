/** The furniture that can be placed, shelf by shelf. */

import { useState } from "preact/hooks";
import type { Builder } from "./builder";
import { hintOf, SHELF_NAMES, shelfOf, titleOf } from "./shelves";
import { Thumbnail } from "./thumbnail";

export function Catalogue({ builder }: { builder: Builder }) {
  const held = builder.kind.value;
  const [shelf, setShelf] = useState((held && shelfOf(held)) ?? "Football");
  const kinds = builder.director.room?.kinds.filter((kind) => shelfOf(kind) === shelf) ?? [];
  return (
    <>
      <div class="plaza-row plaza-chips">
        {SHELF_NAMES.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === shelf}
            onClick={() => setShelf(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div key={shelf} class="plaza-row plaza-shelf">
        {kinds.map((kind) => {
          const chosen = kind.name === held?.name;
          return (
            <button
              key={kind.name}
              type="button"
              aria-pressed={chosen}
              onClick={() => (builder.kind.value = chosen ? undefined : kind)}
            >
              <Thumbnail kind={kind} rotation={chosen ? builder.rotation.value : undefined} />
              {titleOf(kind)}
            </button>
          );
        })}
      </div>
      <div class="plaza-hint">
        <p>
          {held
            ? `Click to place it${held.loose ? "" : ", or drag to fill"}. ${hintOf(held)}`
            : "Choose something to place."}
        </p>
        {held && (
          <button type="button" aria-keyshortcuts="R" onClick={() => builder.turn()}>
            Turn
          </button>
        )}
      </div>
    </>
  );
}
