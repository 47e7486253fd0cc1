/** When a tournament starts: by hand, or at a time in the director's own zone. */

import { useSignal } from "@preact/signals";
import { useShellId } from "../../ui/use-shell-id";

const HALF_HOUR_MS = 1800_000;

/** As an input of the type `datetime-local` has it. */
function local(ms: number): string {
  return new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** In seconds since 1970, or 0 for by hand. */
export function startOf(form: FormData): number {
  return form.has("starts") ? Math.round(Date.parse(String(form.get("starts"))) / 1000) : 0;
}

export function StartField({ initial }: { initial: number }) {
  const id = useShellId();
  const timed = useSignal(initial > 0);
  const now = Date.now();
  const suggested = Math.ceil(now / HALF_HOUR_MS + 1) * HALF_HOUR_MS;
  return (
    <div class="option-field wide start-field">
      <div>
        <label for={id}>Start</label>
      </div>
      <select id={id} onInput={(event) => (timed.value = event.currentTarget.selectedIndex > 0)}>
        <option selected={!timed.value}>When I say</option>
        <option selected={timed.value}>At a set time</option>
      </select>
      {timed.value && (
        <>
          <small>Check-in opens half an hour before.</small>
          <input
            type="datetime-local"
            name="starts"
            aria-label="Start time"
            defaultValue={local(initial * 1000 || suggested)}
            min={local(now)}
            max={`${new Date(now).getFullYear() + 1}-12-31T23:59`}
            required
          />
        </>
      )}
    </div>
  );
}
