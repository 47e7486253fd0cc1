/** A form's field for an option with too many values to list: a text box that searches them. */

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Choice, get, type OptionSchema } from "../api";
import { Icon } from "./icons";

const TYPING_MS = 150;

interface SearchProps {
  /** Where the API has the choices. */
  path: string;
  schema: OptionSchema;
  id: string;
  name: string;
}

export function ChoiceSearch({ path, schema, name, ...shared }: SearchProps) {
  const listed = schema.oneOf ?? [];
  const usual = listed.find((choice) => choice.const === schema.default);
  const chosen = useSignal(usual);
  /** What has been typed since the last choice. */
  const query = useSignal<string | null>(null);
  const open = useSignal(false);
  const active = useSignal(0);
  const box = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const words = query.value?.trim() ?? "";
  const found = useSearch(path, words);
  const choices = words ? (found.choices ?? []) : listed;
  const listId = `${shared.id}-choices`;

  useLayoutEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [open.value, active.value, found.choices]);
  // A form that is sent with a search half done must not quietly use the earlier choice.
  useLayoutEffect(() => {
    box.current?.setCustomValidity(words ? "Choose one from the list, or clear the search." : "");
  }, [words]);

  function choose(choice: Choice | undefined) {
    chosen.value = choice;
    query.value = null;
    open.value = false;
  }

  function show() {
    if (open.value) return;
    active.value = Math.max(
      0,
      choices.findIndex((choice) => choice.const === chosen.value?.const),
    );
    open.value = true;
    if (query.value === null) box.current?.select();
  }

  function press(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && !open.value) {
      show();
    } else if (step) {
      active.value = (active.value + step + choices.length) % choices.length || 0;
    } else if (open.value && event.key === "Enter") {
      if (choices[active.value] && !found.stale) choose(choices[active.value]);
    } else if (open.value && event.key === "Escape") {
      choose(chosen.value);
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <div class="choice-search">
      <input type="hidden" name={name} value={chosen.value?.const ?? ""} />
      <input
        {...shared}
        ref={box}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={open.value}
        aria-controls={listId}
        aria-activedescendant={
          open.value && choices[active.value] ? `${listId}-${active.value}` : undefined
        }
        placeholder="Type to search"
        maxLength={200}
        autocomplete="off"
        spellcheck={false}
        value={query.value ?? chosen.value?.title ?? ""}
        onInput={(event) => {
          query.value = event.currentTarget.value;
          open.value = true;
          active.value = 0;
        }}
        onClick={show}
        onKeyDown={press}
        onBlur={() => {
          open.value = false;
          if (query.value?.trim() === "") choose(usual);
        }}
      />
      <Icon name="search" />
      {/* biome-ignore lint/a11y: the box keeps the focus and the keys while a choice is clicked */}
      <div class="panel" hidden={!open.value} onMouseDown={(event) => event.preventDefault()}>
        <div ref={list} id={listId} role="listbox" aria-label={`Choices of ${schema.title}`}>
          {choices.map((choice, place) => (
            // biome-ignore lint/a11y: as above
            <div
              key={choice.const}
              id={`${listId}-${place}`}
              role="option"
              aria-selected={place === active.value}
              dir="auto"
              onClick={() => choose(choice)}
            >
              {choice.title}
            </div>
          ))}
        </div>
        <p role="status">{choices.length ? "" : found.stale ? "Searching…" : found.lack}</p>
      </div>
    </div>
  );
}

/** The last answer, which is `stale` until that to these words comes. `lack` explains an empty one. */
function useSearch(path: string, words: string) {
  const answer = useSignal<{ words: string; choices?: Choice[] }>({ words: "" });
  useEffect(() => {
    if (!words) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const asking = get<Choice[]>(`${path}?${new URLSearchParams({ q: words })}`);
      const choices = await asking.catch(() => undefined);
      if (wanted) answer.value = { words, choices };
    }, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [path, words]);
  const { choices } = answer.value;
  const lack = choices ? "Nothing matches." : "The search failed. Try again.";
  return { choices, lack, stale: words !== "" && answer.value.words !== words };
}
