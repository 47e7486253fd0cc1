import { useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useEffect } from "preact/hooks";
import type { Game, OptionSchema } from "../api";
import { asPlayer, me } from "../login";
import type { Entry } from "../messages.gen";
import { awaited, forgetOrder, isOrdering, openingProblem, openRoom } from "../navigation";
import { Action } from "./action";
import { EntryField } from "./entry-field";
import { Modal } from "./modal";
import { changedOptions, OptionFields, schemasOf } from "./option-fields";
import { TextField } from "./text-field";

interface BuildProps {
  game: Game;
  /** The standing room that it starts as. */
  original?: { room: number; name: string };
}

export function BuildButton({
  game,
  original,
  ...button
}: BuildProps & ComponentProps<typeof Action>) {
  const shown = useSignal(false);
  return (
    <>
      <Action {...button} onClick={() => asPlayer(() => (shown.value = true))} />
      {shown.value && (
        <Modal
          title={original ? "Copy this room" : `Build a ${game.title} room`}
          onClose={() => (shown.value = false)}
        >
          <BuildForm game={game} original={original} />
        </Modal>
      )}
    </>
  );
}

/** Where a choice tells the standing rooms apart, a new room starts with one that none has. */
function startingAfresh(game: Game, name: string, schema: OptionSchema): OptionSchema {
  const taken = new Set(Object.values(game.standing).map((room) => room[name] ?? schema.default));
  const fresh = taken.size > 1 ? schema.enum?.find((value) => !taken.has(value)) : undefined;
  return { ...schema, default: fresh ?? schema.default };
}

function BuildForm({ game, original }: BuildProps) {
  useEffect(() => forgetOrder, []);
  const schemas = schemasOf(game, "hosted");

  function build(form: FormData) {
    const copied = original && Object.entries(game.standing[original.room] ?? {});
    openRoom({
      type: "Build",
      game: game.name,
      name: String(form.get("name")),
      entry: form.get("entry") as Entry,
      options:
        copied?.map(([name, value]) => ({ name, value: String(value) })) ??
        changedOptions(schemas, form),
    });
  }

  return (
    <form
      class="open-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!awaited.value) build(new FormData(event.currentTarget));
      }}
    >
      <p class="form-help">
        {original
          ? "You get a copy of your own, to take apart and change."
          : "It is yours to change, and is kept while you are away."}
      </p>
      <TextField
        label="Room name"
        name="name"
        defaultValue={original ? `My ${original.name}` : `${me.value?.name}’s room`}
        onFocus={(event) => event.currentTarget.select()}
        autofocus
      />
      <EntryField initial="everyone" />
      {!original && (
        <OptionFields
          game={game.name}
          schemas={schemas.map(([name, schema]) => [name, startingAfresh(game, name, schema)])}
        />
      )}
      <p class="form-problem" role="alert">
        {openingProblem.value}
      </p>
      <Action type="submit" class="primary" aria-busy={isOrdering()}>
        Build it
      </Action>
    </form>
  );
}
