/** Small things that several panels use. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Match } from "../model/match";
import { teamOf } from "../model/teams";

const ICONS = {
  life: "M12 21C-3 11 4 -1 12 7c8-8 15 4 0 14Z",
  box: "M3 20V9l2.5-5L8 9v11Zm6.5 0V9L12 4l2.5 5v11Zm6.5 0V9l2.5-5L21 9v11Z",
  flame: "M12 1c1 6 8 8 8 14a8 8 0 0 1-16 0c0-3 2-5 3-7 1 2 1 3 3 4 0-4-1-7 2-11Z",
  shield: "M12 2l9 3c0 8-2 14-9 17C5 19 3 13 3 5Z",
  boost: "M12 2l9 9v5l-9-8-9 8v-5Zm0 10 7 6v5l-7-6-7 6v-5Z",
  menu: "M3 4h18v3H3Zm0 6.5h18v3H3ZM3 17h18v3H3Z",
  corners: "M3 3h7v3H6v4H3Zm11 0h7v7h-3V6h-4ZM3 14h3v4h4v3H3Zm15 0h3v7h-7v-3h4Z",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return (
    <svg class="endgame-icon" data-icon={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** A team's shape, which goes wherever its colour does. */
export function Emblem({ team }: { team: number }) {
  return <span class="team-emblem" data-team={team} />;
}

export function Who({ match, pilot }: { match: Match; pilot: number }) {
  return <Named name={match.nameOf(pilot)} pilot={pilot} />;
}

export function Named({ name, pilot }: { name?: string; pilot: number }) {
  return (
    <span class="endgame-who" data-team={teamOf(pilot)}>
      <Emblem team={teamOf(pilot)} />
      <bdi>{name}</bdi>
    </span>
  );
}

export function minutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A card over the game. It is not modal, so that chat goes on. */
export function Sheet({ label, children }: { label: string; children: ComponentChildren }) {
  const card = useRef<HTMLDivElement>(null);
  // The card takes the focus, not a button: whoever is still pressing Space must not press one.
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("input")) card.current?.focus();
  }, []);
  return (
    <div ref={card} class="panel endgame-sheet" role="dialog" aria-label={label} tabIndex={-1}>
      {children}
    </div>
  );
}
