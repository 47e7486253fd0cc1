/** The selected items, and what can be done with them. */

import { useState } from "preact/hooks";
import { actionsFor } from "../input/aim";
import type { Tile } from "../model/iso";
import type { Item } from "../model/item";
import { Wardrobe } from "../panels/wardrobe";
import { ACTION_NAMES } from "../wording";
import type { Builder } from "./builder";
import { RULE_BOX } from "./rule-desk";
import { hintOf, titleOf } from "./shelves";
import { Thumbnail } from "./thumbnail";

/** Along the floor's own lines, each by the key that lies an eighth of a turn before it. */
export const NUDGES: [key: string, way: string, degrees: number, by: Tile][] = [
  ["ArrowLeft", "up and left", -60, { x: -1, y: 0 }],
  ["ArrowUp", "up and right", 60, { x: 0, y: -1 }],
  ["ArrowDown", "down and left", -120, { x: 0, y: 1 }],
  ["ArrowRight", "down and right", 120, { x: 1, y: 0 }],
];

export function Selection({ builder }: { builder: Builder }) {
  const { selected, carrying, adding } = builder;
  const [first] = selected;
  if (carrying.value === "copy") {
    return (
      <div class="plaza-selection">
        <p class="plaza-advice">Click where the copy should go, or drag to see it there first.</p>
        <div class="plaza-deeds">
          <button type="button" onClick={() => builder.cancel()}>
            Cancel
          </button>
        </div>
      </div>
    );
  }
  if (!first) {
    return (
      <p class="plaza-advice">
        Click an item, or drag over many, to move, copy or change them. Click bare floor to walk. To
        look around, drag with the right button or two fingers.
      </p>
    );
  }
  const alone = selected.length === 1;
  const hint = adding.value
    ? "Click items to add them or take them out."
    : alone
      ? hintOf(first.kind)
      : "Drag one to move them all.";
  return (
    <div class="plaza-selection">
      {alone && <Thumbnail kind={first.kind} rotation={first.rotation} />}
      <div class="plaza-chosen">
        <h3>{alone ? titleOf(first.kind) : `${selected.length} items`}</h3>
        <small>{carrying.value ? "Click where it should go." : hint}</small>
      </div>
      <div class="plaza-nudges">
        {NUDGES.map(([key, way, degrees, by]) => (
          <button
            key={key}
            type="button"
            aria-label={`Move ${way}`}
            title={key.replace("Arrow", "Arrow key: ")}
            onClick={() => builder.move(by)}
          >
            <svg viewBox="0 0 24 24" aria-hidden="true" style={{ rotate: `${degrees}deg` }}>
              <path d="M12 20V4m-6 6 6-6 6 6" />
            </svg>
          </button>
        ))}
      </div>
      <div class="plaza-deeds">
        <button
          type="button"
          aria-pressed={adding.value}
          onClick={() => (adding.value = !adding.value)}
        >
          Add more
        </button>
        <button
          type="button"
          aria-pressed={carrying.value === "selection"}
          onClick={() => (carrying.value = carrying.value ? undefined : "selection")}
        >
          Move
        </button>
        <button type="button" title="Ctrl+C" onClick={() => builder.copy()}>
          Copy
        </button>
        <button type="button" title="Ctrl+X" onClick={() => builder.copy(true)}>
          Cut
        </button>
        <button type="button" class="danger" title="Delete" onClick={() => builder.remove()}>
          Remove
        </button>
        {alone && <OwnDeeds key={first.id} builder={builder} item={first} />}
      </div>
    </div>
  );
}

/** What can be done only with one item at a time. */
function OwnDeeds({ builder, item }: { builder: Builder; item: Item }) {
  const { director, outbox, rules } = builder;
  const [dressing, setDressing] = useState(false);
  const [{ room }, { kind, id }] = [director, item];
  if (!room) return null;
  const look = director.status.value?.look;
  const actions = kind.actions.includes("toggle") ? (["toggle"] as const) : actionsFor(room, item);
  return (
    <>
      <button type="button" aria-keyshortcuts="R" onClick={() => builder.turn()}>
        Turn
      </button>
      {kind.name === RULE_BOX && (
        <button type="button" class="primary" onClick={() => rules.open(id)}>
          Edit rule
        </button>
      )}
      {kind.name === "football_gate" && (
        <button type="button" class="primary" onClick={() => setDressing(true)}>
          Change kit
        </button>
      )}
      {actions.map((action) => (
        <button
          key={action}
          type="button"
          onClick={() => director.send({ type: "Use", item: id, action })}
        >
          {ACTION_NAMES[action]}
        </button>
      ))}
      {dressing && look && (
        <Wardrobe
          look={look}
          kit={item.kit}
          save={(_, figure) => outbox.send([{ type: "SetKit", item: id, figure }])}
          close={() => setDressing(false)}
        />
      )}
    </>
  );
}
