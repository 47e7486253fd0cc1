import type { ComponentProps } from "preact";

export function TextField({ label, ...input }: { label: string } & ComponentProps<"input">) {
  return (
    <label class="text-field">
      {label}
      <input required maxLength={256} spellcheck={false} {...input} />
    </label>
  );
}

/** A form's submit handler, which hands on a reader of its fields. */
export function submitting(handle: (field: (name: string) => string) => void) {
  return (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    handle((name) => String(form.get(name) ?? ""));
  };
}
