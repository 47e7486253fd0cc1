/** Build mode: the tools under the room, and their keys. */

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Director } from "../director";
import type { Controls } from "../input/controls";
import { isTyping } from "../input/keys";
import type { Workshop } from "../messages.gen";
import { Builder, type Tab } from "./builder";
import { Catalogue } from "./catalogue";
import { Brushes, SetUp } from "./groundwork";
import { handOf } from "./hand";
import { Selection } from "./selection";
import { Themes } from "./themes";
import { Wiring } from "./wiring";

const TABS: [Tab, string][] = [
  ["furniture", "Furniture"],
  ["select", "Select"],
  ["erase", "Erase"],
  ["floor", "Floor"],
  ["room", "Room"],
];

interface Props {
  director: Director;
  controls: Controls;
  workshop: Workshop;
}

function press(builder: Builder, event: KeyboardEvent): void {
  if (isTyping(event) || event.altKey) return;
  const key = (event.ctrlKey || event.metaKey ? "ctrl " : "") + event.key.toLowerCase();
  if (key === "escape") builder.cancel();
  else if (builder.draft.value) return;
  else if (key === "ctrl z" && !event.shiftKey) builder.undo();
  else if (key === "r") builder.turn();
  else if (key === "delete" || key === "backspace") builder.remove();
  else return;
  event.preventDefault();
}

export function Bench({ director, controls, workshop }: Props) {
  const builder = useMemo(() => new Builder(director), [director]);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => press(builder, event);
    controls.hand = handOf(builder);
    director.listeners.add(builder.hear);
    addEventListener("keydown", onKey);
    return () => {
      controls.hand = undefined;
      director.listeners.delete(builder.hear);
      removeEventListener("keydown", onKey);
    };
  }, [builder]);

  const [tab, draft] = [builder.tab.value, builder.draft.value];
  if (draft) return <Wiring key={draft.box} builder={builder} draft={draft} />;
  return (
    <section class="plaza-bench" aria-label="Build">
      <div class="plaza-tabs">
        {TABS.map(([name, title]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === tab}
            onClick={() => builder.open(name)}
          >
            {title}
          </button>
        ))}
      </div>
      <div class="plaza-finish">
        <button
          type="button"
          aria-keyshortcuts="Control+Z"
          disabled={!builder.outbox.undoable.value}
          onClick={() => builder.undo()}
        >
          Undo
        </button>
        <button type="button" class="primary" onClick={() => (director.building.value = false)}>
          Done
        </button>
      </div>
      <div class="plaza-drawer">
        {tab === "furniture" && <Catalogue builder={builder} />}
        {tab === "select" && <Selection builder={builder} />}
        {tab === "erase" && (
          <p class="plaza-advice">
            Click an item to remove it, or drag to remove all that is on top in a rectangle. To look
            around, drag with the right button or two fingers.
          </p>
        )}
        {tab === "floor" && <Brushes builder={builder} />}
        {tab === "room" && <Themes builder={builder} />}
        {tab === "room" && <SetUp builder={builder} workshop={workshop} />}
      </div>
    </section>
  );
}
