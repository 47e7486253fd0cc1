/** Build mode: the tools under the room, and their keys. */

import { useLayoutEffect } from "preact/hooks";
import type { Director } from "../director";
import type { Controls } from "../input/controls";
import type { Workshop } from "../messages.gen";
import { Builder, type Tab } from "./builder";
import { Catalogue } from "./catalogue";
import { Brushes, SetUp } from "./groundwork";
import { handOf } from "./hand";
import { Selection } from "./selection";
import { press } from "./shortcuts";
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

export function Bench({ director, controls, workshop }: Props) {
  const builder = Builder.of(director);
  useLayoutEffect(() => {
    const closed = new AbortController();
    const early = { capture: true, signal: closed.signal };
    controls.hand = handOf(builder);
    addEventListener("keydown", (event) => press(builder, event), early);
    for (const name of ["pointerdown", "pointermove"] as const) {
      addEventListener(name, ({ shiftKey }) => (builder.shiftHeld = shiftKey), early);
    }
    return () => {
      controls.hand = undefined;
      builder.select([]);
      closed.abort();
    };
  }, [builder]);

  const [tab, draft] = [builder.tab.value, builder.rules.draft.value];
  if (draft) return <Wiring rules={builder.rules} draft={draft} />;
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
          title="Ctrl+Z"
          disabled={!builder.outbox.undoable.value}
          onClick={() => builder.undo()}
        >
          Undo
        </button>
        <button
          type="button"
          title="Ctrl+Y"
          disabled={!director.redoable.value}
          onClick={() => builder.redo()}
        >
          Redo
        </button>
        <button
          type="button"
          title="Ctrl+V"
          disabled={builder.copied.value.length === 0}
          onClick={() => builder.takeCopy()}
        >
          Paste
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
