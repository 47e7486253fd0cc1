/** Small things that several panels use. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { takesText } from "../input/keys";
import type { Span, Style } from "../messages.gen";
import type { Entry } from "../model/territory";

const ICONS = {
  previous: "M14.5 5 7.5 12l7 7",
  next: "m9.5 5 7 7-7 7",
  check: "m5 12.5 4.5 4.5L19 7.5",
  reveal: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8Zm1 4h4",
  rebus: "M4 5h16v14H4Zm4 7h.1m3.9 0h.1m3.9 0h.1",
  pencil: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19Zm10-13.5 3.5 3.5",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  zoom: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13Zm5 11.5L20 20",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 4.7v.1m0 3.7v5",
  backspace: "M9 5h12v14H9l-6-7Zm3.5 4.5 5 5m0-5-5 5",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Zm0 0c-5 5-5 13 0 18 5-5 5-13 0-18ZM3 12h18",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="fencing-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

/** A team's shape, which goes wherever its colour does. */
export function Emblem({ team }: { team: number }) {
  return <span class="team-emblem" data-team={team} />;
}

const TAGS = {
  italic: "i",
  bold: "b",
  underline: "u",
  strike: "s",
  subscript: "sub",
  superscript: "sup",
} as const satisfies Record<Style, string>;

export function ClueText({ spans }: { spans: Span[] }) {
  const styled = ({ text, styles }: Span) =>
    styles.reduce<ComponentChildren>((inner, style) => {
      const Tag = TAGS[style];
      return <Tag>{inner}</Tag>;
    }, text);
  return (
    <span class="fencing-clue-text" dir="auto">
      {spans.map(styled)}
    </span>
  );
}

export function titleOf({ number, down }: Entry): string {
  return `${number} ${down ? "Down" : "Across"}`;
}

/** Such as 4:05, or 1:04:05. */
export function minutes(seconds: number): string {
  const [hours, whole] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  const twoDigits = (count: number) => String(count % 60).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(whole)}` : whole}:${twoDigits(seconds)}`;
}

interface SheetProps {
  label: string;
  /** It lies above the card, and moves none of it. */
  banner?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

/** A card over the game. It is not modal, so that chat goes on. */
export function Sheet({ label, banner, onClose, children }: SheetProps) {
  const card = useRef<HTMLDivElement>(null);
  // The card takes the focus, not a button: whoever is still typing must not press one.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    if (!takesText(focused) || focused?.closest(".fencing-root")) card.current?.focus();
  }, []);
  return (
    <div class="fencing-veil">
      {banner}
      <div
        ref={card}
        class="panel fencing-sheet"
        role="dialog"
        aria-label={label}
        tabIndex={-1}
        onKeyDown={({ key }) => key === "Escape" && onClose()}
      >
        {children}
      </div>
    </div>
  );
}
