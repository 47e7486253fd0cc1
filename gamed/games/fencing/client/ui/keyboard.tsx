/** The keys on a touch screen. For other scripts and digits, it gives way to the device's own. */

import type { Solver } from "../input/solver";
import { Icon } from "./parts";

interface KeyboardProps {
  solver: Solver;
  onSwitch: () => void;
}

/** A key acts as the finger lands, since overlapping taps of two thumbs make no clicks. */
function pressing(action: () => void) {
  return {
    onPointerDown: action,
    // A screen reader's click comes with no pointer.
    onClick: ({ detail }: MouseEvent) => detail === 0 && action(),
  };
}

export function Keyboard({ solver, onSwitch }: KeyboardProps) {
  const keys = (letters: string) =>
    [...letters].map((letter) => (
      <button key={letter} type="button" tabIndex={-1} {...pressing(() => solver.type(letter))}>
        {letter}
      </button>
    ));
  return (
    <section class="fencing-keyboard" aria-label="Keyboard">
      <div>{keys("QWERTYUIOP")}</div>
      <div>{keys("ASDFGHJKL")}</div>
      <div>
        <button type="button" class="wide" aria-label="Other letters" onClick={onSwitch}>
          <Icon name="globe" />
        </button>
        {keys("ZXCVBNM")}
        <button
          type="button"
          class="wide"
          aria-label="Backspace"
          {...pressing(() => solver.backspace())}
        >
          <Icon name="backspace" />
        </button>
      </div>
    </section>
  );
}
