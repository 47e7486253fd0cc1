import { Icon } from "./icons";

function hueOf(name: string): number {
  return [...name].reduce((hue, letter) => (hue * 31 + (letter.codePointAt(0) ?? 0)) % 360, 7);
}

function tintOf(name: string): string {
  return `hsl(${hueOf(name)} 85% 76%)`;
}

/** A colour of the name's own, which can be read on a panel. */
export function colourOf(name: string): string {
  return `light-dark(hsl(${hueOf(name)} 85% 24%), ${tintOf(name)})`;
}

export function Face({ name, bot = false }: { name: string; bot?: boolean }) {
  if (bot) {
    return (
      <span class="player-face">
        <Icon name="bot" />
      </span>
    );
  }
  return (
    <svg class="player-face" viewBox="0 0 32 32" aria-hidden="true">
      <circle cx="16" cy="16" r="16" fill={tintOf(name)} />
      <g fill="#141a33">
        <ellipse cx="11.5" cy="13" rx="1.9" ry="2.7" />
        <ellipse cx="20.5" cy="13" rx="1.9" ry="2.7" />
        <path d="M11 19h10a5 5 0 0 1-10 0Z" />
      </g>
    </svg>
  );
}
