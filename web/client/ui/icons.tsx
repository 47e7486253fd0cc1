import type { ComponentProps } from "preact";

const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4Z";

const PATHS = {
  again: "M19 12a7 7 0 1 1-2.5-5.4L19 9m0-5v5h-5",
  back: "M14.5 5 7.5 12l7 7",
  bin: "M4.5 7h15M9.5 7V4h5v3m-8 0 1 13h9l1-13",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3Zm5 0V4M9 13v2m6-2v2",
  block: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16ZM6.5 6.5l11 11",
  bolt: "M13.5 3 5 13.5h6L10.5 21 19 10.5h-6Z",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-6",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9Zm-4 6H4V4h11v1",
  crown: "M4 7.5 8.5 12 12 5.5 15.5 12 20 7.5 18.5 18h-13Z",
  dice: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4Zm1 5h.1m3.9 4h.1m3.9 4h.1M16 8h.1M8 16h.1",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  expand: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0Zm10-2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z",
  flag: "M6 21V4m0 1h13l-3 4.5 3 4.5H6",
  forward: "m9.5 5 7 7-7 7",
  hammer: "m13 11-8.5 8.5M9 7l4-4 8 8-4 4Z",
  link: "m9.5 14.5 5-5M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5 11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11",
  list: "M9 6h11M9 12h11M9 18h11M4.5 6h.1m-.1 6h.1m-.1 6h.1",
  lock: "M6 11h12v9H6Zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
  mail: "M6 5h12a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3Zm1 4.5 5 3.5 5-3.5",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5Z",
  muted: `${SPEAKER}m12 0 5 5m0-5-5 5`,
  people:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7ZM3 19.5c1.5-5.5 10.5-5.5 12 0m1-14a3.3 3.3 0 0 1 0 6m2 4c1.5.7 2.5 2 3 4",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM5 20c2-6 12-6 14 0",
  play: "M8 5v14l11-7Z",
  plus: "M12 5v14M5 12h14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13Zm5 11.5L20 20",
  send: "M12 19V5m-6 6 6-6 6 6",
  shield: "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6Z",
  sliders:
    "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  sound: `${SPEAKER}m11.5-.5a4.5 4.5 0 0 1 0 6m3-9a8.5 8.5 0 0 1 0 12`,
  speech: "M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4Z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8Zm0-5v1m0 16v1m-9-9h1m16 0h1M5.6 5.6l.7.7m11.4 11.4.7.7m0-12.8-.7.7M6.3 17.7l-.7.7",
  swords: "m4 4 15 15M20 4 5 19m9-1 4-4M6 14l4 4M4 4h2.5M4 4v2.5M20 4h-2.5M20 4v2.5",
  ticket: "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4Zm11.5 3.5v.5m0 4v.5",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0Zm0 2H3.5c0 3 1 5 3.5 5m10-5h3.5c0 3-1 5-3.5 5m-5 4v5m-4 0h8",
  upload: "M12 15V4M7 9l5-5 5 5M5 20h14",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="line-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={name === "play" ? "currentColor" : "none"} />
    </svg>
  );
}

type IconButtonProps = { icon: IconName; label: string } & ComponentProps<"button">;

export function IconButton({ icon, label, children, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="quiet icon-only" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
      {children}
    </button>
  );
}
