import { useSignal } from "@preact/signals";
import { useEffect, useId } from "preact/hooks";
import type { Game, OptionSchema } from "../api";
import { online } from "../connection";
import { gameNamed, games } from "../directory";
import type { Option } from "../messages.gen";
import { awaited, openingProblem, openRoom } from "../navigation";
import { Cover } from "./cover";
import { Modal } from "./modal";

const BOTS: OptionSchema = {
  type: "integer",
  title: "Bots",
  description: "Seats that bots keep filled until people come.",
  minimum: 0,
  maximum: 255,
};

const PRIVATE: OptionSchema = {
  type: "boolean",
  title: "Private",
  description: "Unlisted: only people with your invite link get in.",
};

function schemasOf(game: Game): [string, OptionSchema][] {
  return Object.entries(game.options.properties ?? {});
}

/** An option that is left blank or at its default is the server's to choose. */
function changedOptions(game: Game, form: FormData): Option[] {
  return schemasOf(game).flatMap(([name, schema]) => {
    const entry = form.get(`option.${name}`);
    const value = String(schema.type === "boolean" ? entry !== null : entry);
    return value === "" || value === String(schema.default) ? [] : [{ name, value }];
  });
}

function submit(game: Game, form: FormData): void {
  openRoom({
    game: game.name,
    options: changedOptions(game, form),
    private: form.has("private"),
    bots: Number(form.get("bots")),
  });
}

export function OpenRoomDialog({ first, onClose }: { first: string; onClose: () => void }) {
  const chosen = useSignal(first);
  useEffect(() => () => (openingProblem.value = ""), []);
  const game = gameNamed(chosen.value) ?? games.value[0];
  if (!game) return null;
  const fields = (advanced: boolean) =>
    schemasOf(game)
      .filter(([, schema]) => Boolean(schema.advanced) === advanced)
      .map(([name, schema]) => (
        <Field key={name} name={`option.${name}`} schema={{ title: name, ...schema }} />
      ));
  const folded = fields(true);
  return (
    <Modal title="Open a room" onClose={onClose}>
      <form
        class="open-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!awaited.value) submit(game, new FormData(event.currentTarget));
        }}
      >
        <div role="radiogroup" aria-label="Game">
          {games.value.map(({ name, title, blurb }) => (
            <label key={name} class="game-choice">
              <Cover game={name} />
              <span>
                <strong>{title}</strong>
                <small>{blurb}</small>
              </span>
              <input
                type="radio"
                name="game"
                checked={name === game.name}
                onChange={() => (chosen.value = name)}
              />
            </label>
          ))}
        </div>
        <div key={game.name}>
          {fields(false)}
          <Field name="bots" schema={{ ...BOTS, default: game.bots }} />
          <Field name="private" schema={PRIVATE} />
          {folded.length > 0 && (
            // The browser cannot point out a mistake in a field that is folded away.
            <details onInvalidCapture={(event) => (event.currentTarget.open = true)}>
              <summary>More options</summary>
              {folded}
            </details>
          )}
        </div>
        <p class="form-problem" role="alert">
          {openingProblem.value}
        </p>
        <button
          type="submit"
          class="primary"
          disabled={!online.value}
          aria-busy={awaited.value === "Open"}
        >
          Open and play
        </button>
      </form>
    </Modal>
  );
}

function Field({ name, schema }: { name: string; schema: OptionSchema }) {
  const id = useId();
  return (
    <div class={schema.oneOf ? "option-field wide" : "option-field"}>
      <div>
        <label for={id}>{schema.title}</label>
        <small id={`${id}-help`}>{schema.description}</small>
      </div>
      <Control schema={schema} id={id} name={name} aria-describedby={`${id}-help`} />
    </div>
  );
}

function titled(value: string | number) {
  return { const: value, title: String(value).replace(/^./, (first) => first.toUpperCase()) };
}

function Control({ schema, ...shared }: { schema: OptionSchema; id: string; name: string }) {
  const initial = String(schema.default ?? "");
  const choices = schema.oneOf ?? schema.enum?.map(titled);
  if (choices) {
    return (
      <select {...shared}>
        {choices.map(({ const: value, title }) => (
          <option key={value} value={value} selected={String(value) === initial}>
            {title}
          </option>
        ))}
      </select>
    );
  }
  if (schema.type === "boolean") {
    return <input {...shared} type="checkbox" defaultChecked={schema.default === true} />;
  }
  if (schema.type === "integer" || schema.type === "number") {
    const limits = { min: schema.minimum, max: schema.maximum };
    const step = schema.type === "integer" ? 1 : "any";
    return <input {...shared} {...limits} type="number" step={step} defaultValue={initial} />;
  }
  return <input {...shared} type="text" maxLength={200} defaultValue={initial} />;
}
