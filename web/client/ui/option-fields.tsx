/** A form's fields for a room's options, made from the game's schema. */

import type { ComponentChildren } from "preact";
import type { Game, OptionSchema } from "../api";
import type { Option } from "../messages.gen";
import { ChoiceSearch } from "./choice-search";
import { useShellId } from "./use-shell-id";

type Schemas = [string, OptionSchema][];

/** Those that mean something in that kind of room. */
export function schemasOf(game: Game, kind: "hosted" | "arranged"): Schemas {
  const other = kind === "hosted" ? "arranged" : "hosted";
  return Object.entries(game.options.properties ?? {}).filter(([, schema]) => !schema[other]);
}

/** An option that is left blank or at its default is the server's to choose. */
export function changedOptions(schemas: Schemas, form: FormData): Option[] {
  return schemas.flatMap(([name, schema]) => {
    const entry = form.get(`option.${name}`);
    const value = String(schema.type === "boolean" ? entry !== null : entry);
    return value === "" || value === String(schema.default) ? [] : [{ name, value }];
  });
}

/** An option as the form would show it, such as "Autocheck: off". */
export function describeOption(game: Game | undefined, { name, value }: Option): string {
  const schema = game?.options.properties?.[name];
  const choice = schema?.oneOf?.find((choice) => String(choice.const) === value);
  const toggle = schema?.type === "boolean" && { true: "on", false: "off" }[value];
  return `${schema?.title ?? name}: ${choice?.title ?? (toggle || value)}`;
}

/** `children` come before the options that are folded away. */
export function OptionFields({
  game,
  schemas,
  children,
}: {
  game: string;
  schemas: Schemas;
  children?: ComponentChildren;
}) {
  const fields = (advanced: boolean) =>
    schemas
      .filter(([, schema]) => Boolean(schema.advanced) === advanced)
      .map(([name, schema]) => (
        <Field
          key={name}
          name={`option.${name}`}
          schema={{ title: name, ...schema }}
          search={schema.searchable ? `games/${game}/choices/${name}` : undefined}
        />
      ));
  const folded = fields(true);
  return (
    <div>
      {fields(false)}
      {children}
      {folded.length > 0 && (
        // The browser cannot point out a mistake in a field that is folded away.
        <details onInvalidCapture={(event) => (event.currentTarget.open = true)}>
          <summary>More options</summary>
          {folded}
        </details>
      )}
    </div>
  );
}

interface FieldProps {
  name: string;
  schema: OptionSchema;
  /** Where the API has its values, if they are to be searched. */
  search?: string;
}

export function Field({ name, schema, search }: FieldProps) {
  const id = useShellId();
  const shared = { schema, id, name, "aria-describedby": `${id}-help` };
  return (
    <div class={schema.oneOf || search ? "option-field wide" : "option-field"}>
      <div>
        <label for={id}>{schema.title}</label>
        <small id={`${id}-help`}>{schema.description}</small>
      </div>
      {search ? <ChoiceSearch path={search} {...shared} /> : <Control {...shared} />}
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
