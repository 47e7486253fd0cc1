/** What was typed in a form, for when its fields are drawn again. */

import type { Schemas } from "./plan";

export class Draft {
  private readonly values = new Map<string, string | boolean>();

  /** Listens to the form's `input` events. */
  readonly note = ({ target }: Event): void => {
    const { name, type, value, checked } = target as HTMLInputElement;
    this.values.set(name, type === "checkbox" ? checked : value);
  };

  text(name: string): string | undefined {
    return this.values.get(name)?.toString();
  }

  /** Those fields, each beginning as it was left. Their names in the form have that `prefix`. */
  restored(schemas: Schemas, prefix = ""): Schemas {
    return schemas.map(([name, schema]) => [
      name,
      { ...schema, default: this.values.get(prefix + name) ?? schema.default },
    ]);
  }

  forget(unwanted: (name: string) => boolean = () => true): void {
    for (const name of this.values.keys()) if (unwanted(name)) this.values.delete(name);
  }
}
