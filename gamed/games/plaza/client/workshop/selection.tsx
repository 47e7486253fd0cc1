/** The selected item, and what can be done with it. */

import { useState } from "preact/hooks";
import { actionsFor } from "../input/aim";
import { Wardrobe } from "../panels/wardrobe";
import { ACTION_NAMES } from "../wording";
import { type Builder, RULE_BOX } from "./builder";
import { hintOf, titleOf } from "./shelves";
import { Thumbnail } from "./thumbnail";

export function Selection({ builder }: { builder: Builder }) {
  const { selected: item, director, carrying, outbox } = builder;
  const [dressing, setDressing] = useState(false);
  const { room } = director;
  const look = director.status.value?.look;
  if (!item || !room) {
    return (
      <p class="plaza-advice">
        Click an item to move it, turn it or change its rule or kit, or drag it somewhere else.
        Click bare floor to walk.
      </p>
    );
  }
  const { kind, id } = item;
  const actions = kind.actions.includes("toggle") ? (["toggle"] as const) : actionsFor(room, item);
  return (
    <div class="plaza-selection">
      <Thumbnail kind={kind} rotation={item.rotation} />
      <div>
        <h3>{titleOf(kind)}</h3>
        <small>{carrying.value ? "Click where it should go." : hintOf(kind)}</small>
      </div>
      <div class="plaza-deeds">
        {kind.name === RULE_BOX && (
          <button type="button" class="primary" onClick={() => builder.inspect(item)}>
            Edit rule
          </button>
        )}
        {kind.name === "football_gate" && (
          <button type="button" class="primary" onClick={() => setDressing(true)}>
            Change kit
          </button>
        )}
        <button
          type="button"
          aria-pressed={carrying.value}
          onClick={() => (carrying.value = !carrying.value)}
        >
          Move
        </button>
        <button type="button" aria-keyshortcuts="R" onClick={() => builder.turn()}>
          Turn
        </button>
        <button
          type="button"
          class="danger"
          aria-keyshortcuts="Delete"
          onClick={() => builder.remove()}
        >
          Remove
        </button>
        {actions.map((action) => (
          <button
            key={action}
            type="button"
            onClick={() => director.send({ type: "Use", item: id, action })}
          >
            {ACTION_NAMES[action]}
          </button>
        ))}
      </div>
      {dressing && look && (
        <Wardrobe
          look={look}
          kit={item.kit}
          save={(_, figure) => outbox.send([{ type: "SetKit", item: id, figure }])}
          close={() => setDressing(false)}
        />
      )}
    </div>
  );
}
