import { useSignal } from "@preact/signals";
import { TextField } from "./text-field";

const SHORTEST_PASSWORD = 8;

export function CurrentPassword() {
  return (
    <TextField
      label="Current password"
      name="old"
      type="password"
      autocomplete="current-password"
    />
  );
}

/** It is typed only once, so it can be shown. */
export function NewPassword() {
  const shown = useSignal(false);
  return (
    <div class="new-password">
      <TextField
        label="New password"
        name="new"
        {...(shown.value ? { type: "text" } : { type: "password" })}
        autocomplete="new-password"
        autocapitalize="none"
        placeholder={`At least ${SHORTEST_PASSWORD} characters`}
        minLength={SHORTEST_PASSWORD}
      />
      <button type="button" class="quiet" onClick={() => (shown.value = !shown.value)}>
        {shown.value ? "Hide" : "Show"}
      </button>
    </div>
  );
}
