/** The menu of gestures, each shown on the player's own figure. Its keys work while it is shut. */

import { useEffect, useRef, useState } from "preact/hooks";
import type { Director } from "../director";
import { isTyping } from "../input/keys";
import type { Gesture, Look } from "../messages.gen";
import { effectOf } from "../model/effects";
import { GESTURES, gestureOf } from "../model/gestures";
import { TICK_MS } from "../model/glide";
import { type Crop, Likeness } from "./likeness";

const NAMES = Object.keys(GESTURES) as Gesture[];
const WHOLE: Crop = [32, 72];

/** Asking again for one that lasts stops it. */
function perform(director: Director, asked: Gesture): void {
  const { own, host } = director;
  if (!own || effectOf(own.effect).frozen) return;
  const again = GESTURES[asked].lasts && gestureOf(own, host.now()) === asked;
  const gesture = again ? "none" : asked;
  own.intended = { gesture, until: host.now() + TICK_MS * 2 };
  director.send({ type: "Perform", gesture });
}

export function Emotes({ director, look }: { director: Director; look: Look }) {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const ended = new AbortController();
    const press = (event: KeyboardEvent) => {
      if (isTyping(event) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const gesture = NAMES.find((name) => GESTURES[name].key === event.key);
      if (gesture) perform(director, gesture);
      if (event.key === "Escape") setOpen(false);
    };
    const point = ({ target }: PointerEvent) => {
      if (!root.current?.contains(target as Node)) setOpen(false);
    };
    addEventListener("keydown", press, { signal: ended.signal });
    addEventListener("pointerdown", point, { signal: ended.signal });
    return () => ended.abort();
  }, [director]);

  const choose = (gesture: Gesture, { detail }: MouseEvent) => {
    perform(director, gesture);
    setOpen(false);
    // After a click Space must throw, not open this again.
    if (detail === 0) root.current?.querySelector("button")?.focus();
  };

  return (
    <div ref={root} class="plaza-emotes">
      <button type="button" aria-label="Emotes" aria-expanded={open} onClick={() => setOpen(!open)}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <circle cx="12" cy="12" r="10" />
          <path d="M8.5 9v1M15.5 9v1M7.5 14a5 5 0 0 0 9 0" />
        </svg>
      </button>
      {open && (
        <div class="plaza-gestures">
          {NAMES.map((name) => (
            <button
              key={name}
              type="button"
              aria-keyshortcuts={GESTURES[name].key}
              onClick={(event) => choose(name, event)}
            >
              <Likeness figure={look.worn} gender={look.gender} gesture={name} crop={WHOLE} />
              {GESTURES[name].label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
