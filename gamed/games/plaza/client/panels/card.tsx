/** The card of a figure that was clicked: who it is, and the way to their profile. */

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Director } from "../director";
import { placeBeside } from "./thumb";

const SHOWN_MS = 8000;

export function FigureCard({ director: { card, host } }: { director: Director }) {
  const shown = card.value;
  const ref = useRef<HTMLElement>(null);
  const close = () => (card.value = undefined);

  useLayoutEffect(() => {
    if (shown && ref.current) placeBeside(ref.current, shown.point);
  }, [shown]);
  useEffect(() => {
    if (!shown) return;
    const timer = setTimeout(close, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  if (!shown) return null;
  const { name, bot, away } = shown.occupant;
  return (
    <section ref={ref} class="panel plaza-card" aria-label={`About ${name}`}>
      <p>
        <bdi>{name}</bdi>
        {(bot || away) && <small>{bot ? "A bot, with no profile" : "Away"}</small>}
      </p>
      {!bot && (
        <button
          type="button"
          onClick={() => {
            close();
            host.showProfile(name);
          }}
        >
          Profile
        </button>
      )}
    </section>
  );
}
