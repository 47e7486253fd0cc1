import type { Game, OptionSchema } from "../api";
import { Modal } from "../ui/modal";
import { changedOptions, OptionFields, schemasOf } from "../ui/option-fields";
import { order, table } from "./server";

/** The schema, with the value that was chosen last in place of its default. */
function asChosen([name, schema]: [string, OptionSchema]): [string, OptionSchema] {
  const chosen = table.peek()?.options[name];
  if (chosen === undefined) return [name, schema];
  return [name, { ...schema, default: schema.type === "boolean" ? chosen === "true" : chosen }];
}

export function NewMatchDialog({ game, onClose }: { game: Game; onClose: () => void }) {
  const schemas = schemasOf(game, "hosted");
  return (
    <Modal title="New match" onClose={onClose}>
      <form
        class="open-form"
        onSubmit={(event) => {
          event.preventDefault();
          const chosen = changedOptions(schemas, new FormData(event.currentTarget));
          order({ do: "open", options: Object.fromEntries(chosen.map((o) => [o.name, o.value])) });
          onClose();
        }}
      >
        <p class="form-help">The same seats go to a new room, and this match is given up.</p>
        <OptionFields game={game.name} schemas={schemas.map(asChosen)} />
        <button type="submit" class="primary">
          Start
        </button>
      </form>
    </Modal>
  );
}
