import { useEffect, useRef } from "preact/hooks";
import { changeDeed, deedChange } from "../built";
import type { Friend, Trust } from "../messages.gen";
import { Action } from "./action";
import { Face } from "./face";
import { submitting } from "./text-field";

function befriend(name: string, trust: Trust): void {
  changeDeed({ type: "Befriend", name, trust });
}

export function RoomFriends({ friends }: { friends: Friend[] }) {
  const form = useRef<HTMLFormElement>(null);
  const change = deedChange.value?.type === "Befriend" ? deedChange.value : null;
  useEffect(() => {
    if (change?.done) form.current?.reset();
  }, [change]);
  function remove(name: string) {
    befriend(name, "none");
    // Or the focus would go with the row.
    form.current?.querySelector("button")?.focus();
  }
  return (
    <section class="settings-section" aria-label="Friends">
      <h3>Friends</h3>
      <p class="form-help">Guests may always come in. Builders may also change the room.</p>
      {friends.map(({ name, trust }) => (
        <div key={name} class="settings-row">
          <Face name={name} />
          <bdi>{name}</bdi>
          <select
            aria-label={`Rights of ${name}`}
            value={trust}
            onChange={(event) => befriend(name, event.currentTarget.value as Trust)}
          >
            <option value="guest">Guest</option>
            <option value="builder">Builder</option>
          </select>
          <Action
            icon="close"
            class="quiet icon-only"
            title="Remove"
            aria-label={`Remove ${name}`}
            onClick={() => remove(name)}
          />
        </div>
      ))}
      <form
        ref={form}
        class="settings-row"
        onSubmit={submitting((field) => befriend(field("name").trim(), "guest"))}
      >
        <input
          name="name"
          aria-label="A player’s name"
          placeholder="A player’s name"
          maxLength={256}
          autocomplete="off"
          required
        />
        <Action type="submit" icon="plus">
          Add
        </Action>
      </form>
      <p class="form-problem" role="alert">
        {change?.problem}
      </p>
    </section>
  );
}
