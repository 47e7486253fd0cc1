/** The rules of whatever can be played in this room. */

import { useState } from "preact/hooks";
import type { Status } from "../status";

const READ = "plaza.rulesRead";

/** Outside a replay the rules start open, until they have been closed once in this browser. */
export function useRulesOpen(replay: boolean): [boolean, (open: boolean) => void] {
  const [open, setOpen] = useState(
    () => !replay && !withStorage((storage) => storage.getItem(READ)),
  );
  const change = (wanted: boolean) => {
    withStorage((storage) => storage.setItem(READ, "yes"));
    setOpen(wanted);
  };
  return [open, change];
}

/** A browser that blocks storage throws on any use of it. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

interface Props {
  status: Status;
  spectating: boolean;
  close(): void;
}

export function Rules({ status, spectating, close }: Props) {
  return (
    <section class="panel plaza-rules" aria-label="How to play">
      {!spectating && (
        <p>
          <b>Walk</b> with a click, a tap or the arrow keys. Drag to look around.
        </p>
      )}
      {status.football && (
        <p>
          <b>Football:</b> come in by a gate, which lends you a kit. Walk into the ball, or click it
          from the next tile. A goal counts for the net's colour.
        </p>
      )}
      {status.tag && (
        <p>
          <b>Tag:</b> step onto a rink or meadow to join. Whoever is it passes it on by getting next
          to you.
        </p>
      )}
      <button type="button" class="primary" onClick={close}>
        Got it
      </button>
    </section>
  );
}
