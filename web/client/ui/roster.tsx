import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Occupant, Roster } from "../messages.gen";
import { Face } from "./face";
import { Icon } from "./icons";
import { PlayerName } from "./player-name";
import { showProfile } from "./profile";

interface RosterProps {
  roster: Roster | null;
  ownSeat: number;
  /** A game's own list. */
  replacement: HTMLElement | null;
  /** Controls for the heading's row. */
  children?: ComponentChildren;
}

export function RosterList({ roster, ownSeat, replacement, children }: RosterProps) {
  if (!roster) return null;
  const rank = ({ seat, bot }: Occupant) => (seat === ownSeat ? 0 : bot ? 2 : 1);
  const occupants = [...roster.occupants].sort((a, b) => rank(a) - rank(b));
  return (
    <section class="room-roster">
      <header>
        <h2>{occupants.length} playing</h2>
        {roster.spectators > 0 && (
          <span>
            <Icon name="eye" />
            {roster.spectators} watching
          </span>
        )}
        {children}
      </header>
      {replacement ? (
        <Adopted element={replacement} />
      ) : (
        <ul aria-label="Players">
          {occupants.map((occupant) => (
            <li key={occupant.seat}>
              <Entry occupant={occupant} own={occupant.seat === ownSeat} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

function Adopted({ element }: { element: HTMLElement }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div ref={holder} />;
}

function Entry({ occupant: { name, bot, away }, own }: { occupant: Occupant; own: boolean }) {
  const mark = bot ? "bot" : away ? "away" : own ? "you" : "";
  const content = (
    <>
      <Face name={name} bot={bot} />
      <PlayerName name={name} bot={bot} />
      {mark && <span class={`name-mark ${mark}`}>{mark}</span>}
    </>
  );
  if (bot) return <div>{content}</div>;
  return (
    <button type="button" class="quiet" onClick={() => showProfile(name)}>
      {content}
    </button>
  );
}
