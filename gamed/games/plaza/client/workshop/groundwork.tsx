/** The brushes that draw the floor plan, and the room's own settings. */

import { useState } from "preact/hooks";
import type { Workshop } from "../messages.gen";
import { clamp } from "../model/iso";
import { type Builder, DOOR, NO_TILE } from "./builder";

const HIGHEST = 32;
const MOST_BOTS = 8;

interface StepperProps {
  label: string;
  value: number;
  most: number;
  change(by: number): void;
}

function Stepper({ label, value, most, change }: StepperProps) {
  return (
    <span class="plaza-stepper">
      {label}
      <button
        type="button"
        aria-label={`${label}: one less`}
        disabled={value <= 0}
        onClick={() => change(-1)}
      >
        −
      </button>
      <output>{value}</output>
      <button
        type="button"
        aria-label={`${label}: one more`}
        disabled={value >= most}
        onClick={() => change(1)}
      >
        +
      </button>
    </span>
  );
}

export function Brushes({ builder: { brush } }: { builder: Builder }) {
  const [height, setHeight] = useState(
    Number.parseInt(brush.value.replace(DOOR, NO_TILE), HIGHEST + 1) || 0,
  );
  const brushes = [
    [
      "Lay floor",
      height.toString(HIGHEST + 1),
      "Click or drag to lay floor at that height, on the grid too. People can climb one level at a step.",
    ],
    ["No tile", NO_TILE, "Click or drag to take the floor away."],
    ["Entrance", DOOR, "Click the tile where people should come in."],
  ] as const;
  const raise = (by: number) => {
    const wanted = height + by;
    setHeight(wanted);
    brush.value = wanted.toString(HIGHEST + 1);
  };
  return (
    <>
      <div class="plaza-deeds">
        {brushes.map(([title, mark]) => (
          <button
            key={title}
            type="button"
            aria-pressed={mark === brush.value}
            onClick={() => (brush.value = mark)}
          >
            {title}
          </button>
        ))}
        <Stepper label="Height" value={height} most={HIGHEST} change={raise} />
      </div>
      <p class="plaza-advice">{brushes.find(([, mark]) => mark === brush.value)?.[2]}</p>
    </>
  );
}

export function SetUp({ builder, workshop }: { builder: Builder; workshop: Workshop }) {
  const { bots, anyone_starts, most_items, side_tiles } = workshop;
  const { items, balls } = builder.director.room ?? {};
  // Each change starts from the answer to the last, however fast they are made.
  const change = (changes: (now: Workshop) => Partial<Workshop>) =>
    builder.outbox.send([
      () => {
        const now = builder.director.workshop.value ?? workshop;
        const { bots, anyone_starts } = { ...now, ...changes(now) };
        return { type: "SetUp", bots: clamp(bots, 0, MOST_BOTS), anyone_starts };
      },
    ]);
  return (
    <>
      <div class="plaza-deeds">
        <Stepper
          label="Bots fill seats up to"
          value={bots}
          most={MOST_BOTS}
          change={(by) => change((now) => ({ bots: now.bots + by }))}
        />
        <label class="plaza-check">
          <input
            type="checkbox"
            checked={anyone_starts}
            onChange={({ currentTarget: { checked } }) =>
              change(() => ({ anyone_starts: checked }))
            }
          />
          Anyone may start the timer
        </label>
      </div>
      <p class="plaza-advice">
        The room holds {(items?.size ?? 0) + (balls?.size ?? 0)} of {most_items} items, and can grow
        to {side_tiles} by {side_tiles} tiles.
      </p>
    </>
  );
}
