import { signal } from "@preact/signals";
import { plural } from "../ui/plural";
import { submitting } from "../ui/text-field";
import { propose } from "./action-dialog";
import { AuditRows, type Entry } from "./audit";
import { Loaded, Section } from "./parts";
import { ask, useAsked } from "./server";

/** It outlasts a look at another tab. */
const draft = signal("");

function confirm(): void {
  const text = draft.value;
  propose({
    verb: "Announce",
    object: "to everyone",
    effect: `“${text}”`,
    async run() {
      const told = await ask<number>("announce", { text });
      draft.value = "";
      return `Shown to ${plural(told, "player")}.`;
    },
  });
}

export function AnnounceTab() {
  return (
    <>
      <h1>Announce</h1>
      <form class="console-filters" onSubmit={submitting(confirm)}>
        <label class="text-field whole">
          A line for everyone who is connected
          <input
            value={draft.value}
            onInput={(event) => (draft.value = event.currentTarget.value)}
            maxLength={500}
            autocomplete="off"
            required
          />
        </label>
        <button type="submit" class="primary">
          Send
        </button>
      </form>
      <Section title="Earlier announcements">
        <Loaded asked={useAsked<Entry[]>("audit", { action: "announce" })}>
          {(entries) => <AuditRows entries={entries} />}
        </Loaded>
      </Section>
    </>
  );
}
