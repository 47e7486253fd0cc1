/** The latest public lines, whose authors can be ticked, and then muted or banned all at once. */

import { signal } from "@preact/signals";
import { staff } from "../staff";
import { IconButton } from "../ui/icons";
import { type Action, ActionButton } from "./action-dialog";
import { ban, mute } from "./actions";
import { type Line, LineRow } from "./line";
import { DELETED, Loaded, Section, Who } from "./parts";
import { refresh, useAsked } from "./server";

const REASON = "Flooding the chat.";

// These outlast a look at someone's history.
const sought = signal("");
const ticked = signal<string[]>([]);

function canBeTicked(name: string): boolean {
  return name !== DELETED && !staff.value.some((member) => member.name === name);
}

/** It is not polled, or a line could move under the thumb that ticks it. */
export function PublicChat() {
  return (
    <Section title="Public chat, newest first">
      <Loaded asked={useAsked<Line[]>("chat")}>{(lines) => <Picker lines={lines} />}</Loaded>
    </Section>
  );
}

function Picker({ lines }: { lines: Line[] }) {
  const words = sought.value.trim().toLowerCase();
  const shown = lines.filter(({ name, text }) => `${name} ${text}`.toLowerCase().includes(words));
  const authors = shown.map(({ name }) => name).filter(canBeTicked);

  function tick(names: string[], on: boolean) {
    const others = ticked.value.filter((name) => !names.includes(name));
    ticked.value = on ? [...others, ...new Set(names)] : others;
  }

  function unticking(action: Action): Action {
    return {
      ...action,
      async run(filled) {
        const done = await action.run(filled);
        ticked.value = [];
        return done;
      },
    };
  }

  return (
    <>
      <div class="console-sieve">
        <input
          type="search"
          aria-label="Show only lines or names with"
          placeholder="Words or a name"
          value={sought.value}
          onInput={(event) => (sought.value = event.currentTarget.value)}
          autocomplete="off"
        />
        <button type="button" disabled={!authors.length} onClick={() => tick(authors, true)}>
          Tick all
        </button>
        <IconButton icon="again" label="Fetch newer lines" onClick={refresh} />
      </div>
      {shown.length ? (
        <ol class="panel console-transcript console-lines">
          {shown.reverse().map((line) => {
            const on = ticked.value.includes(line.name);
            const box = (
              <label class="console-tick">
                <input
                  type="checkbox"
                  aria-label={line.name}
                  checked={on}
                  disabled={!canBeTicked(line.name)}
                  onChange={() => tick([line.name], !on)}
                />
              </label>
            );
            return (
              <LineRow key={line.line} line={line} theirs={on} removable tick={box}>
                <Who name={line.name} />
              </LineRow>
            );
          })}
        </ol>
      ) : (
        <p class="console-none">{words ? "No line has that." : "Nobody has spoken lately."}</p>
      )}
      <fieldset class="panel console-actions console-ticked" disabled={!ticked.value.length}>
        <strong>{ticked.value.length} ticked</strong>
        <ActionButton action={unticking(mute(ticked.value, REASON, true))} />
        <ActionButton action={unticking(ban(ticked.value, REASON, true))} />
        <IconButton icon="close" label="Untick all" onClick={() => (ticked.value = [])} />
      </fieldset>
    </>
  );
}
