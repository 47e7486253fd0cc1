/**
 * The text field that holds the focus, on the cursor's square. It is unseen, except as the rebus
 * box and while an input method is composing.
 */

import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import type { Cursor } from "../input/cursor";
import { press } from "../input/keys";
import type { Solver } from "../input/solver";
import { NO_TEAM, nameOf } from "../model/teams";
import type { Territory } from "../model/territory";
import { over } from "./grid";

const REBUS_CHARACTERS = 32;

interface PenProps {
  solver: Solver;
  input: RefObject<HTMLInputElement | null>;
  deviceKeyboard: boolean;
}

export function Pen({ solver, input, deviceKeyboard }: PenProps) {
  const composing = useSignal(false);
  const description = useId();
  const [territory, cursor] = [solver.match.territory.value, solver.cursor.value];
  const rebus = solver.rebus.value;

  useLayoutEffect(() => {
    const field = input.current;
    if (field && field.value !== (rebus ?? "")) field.value = rebus ?? "";
  }, [rebus]);

  function take(field: HTMLInputElement) {
    if (solver.rebus.value !== null) {
      solver.rebus.value = field.value;
    } else if (!composing.value) {
      solver.type(field.value);
      field.value = "";
    }
  }

  if (!territory) return null;
  const onTheRight = cursor && territory.placeOf(cursor.square).x > territory.grid.width / 2;
  return (
    <div class="fencing-pen" style={over(territory, cursor?.square ?? 0)} data-right={onTheRight}>
      <input
        ref={input}
        class={rebus !== null || composing.value ? "shown" : undefined}
        aria-label={rebus === null ? "Crossword. Escape twice leaves it." : "Rebus"}
        aria-describedby={description}
        inputmode={deviceKeyboard || matchMedia("(pointer: fine)").matches ? "text" : "none"}
        maxLength={REBUS_CHARACTERS}
        autocomplete="off"
        autocapitalize="characters"
        // In lower case it would set a boolean property, for which "off" is true.
        autoCorrect="off"
        spellcheck={false}
        enterkeyhint="next"
        onKeyDown={(event) => press(solver, event)}
        onInput={(event) => take(event.currentTarget)}
        onCompositionStart={() => (composing.value = true)}
        onCompositionEnd={(event) => {
          composing.value = false;
          take(event.currentTarget);
        }}
      />
      <span id={description} class="fencing-spoken" aria-live="polite">
        {cursor && describe(solver, territory, cursor)}
      </span>
    </div>
  );
}

function describe(
  { match, writer }: Solver,
  territory: Territory,
  { square, entry }: Cursor,
): string {
  const mark = writer.markIn(square);
  const { team, text, wrong } = territory.at(square);
  const owner =
    !match.unopposed.value && team !== null && team !== NO_TEAM && `claimed by ${nameOf(team)}`;
  const place = `Square ${entry.squares.indexOf(square) + 1} of ${entry.length}`;
  const circled = territory.grid.circles.includes(square) && "circled";
  const parts = [place, circled, text || "blank", wrong && "wrong", owner];
  return [...parts, mark && `${mark} in pencil`].filter(Boolean).join(", ");
}
