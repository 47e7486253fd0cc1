/** The palette, and shades of it. Colours are `#rrggbb`. */

export const INK = "#1b1d3a";
export const WHITE = "#f8f9ff";
export const GOLD = "#ffcb47";
export const ALARM = "#ff4560";
export const STEEL = "#3b4474";
export const WOOD = "#d09a5b";

const TEAMS: Record<string, string> = {
  red: "#ee4a58",
  green: "#37b863",
  blue: "#3f82f7",
  yellow: "#f5bd2c",
};

export const teamColour = (name: string) => TEAMS[name] ?? "#8a93bd";

export function mix(one: string, other: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [one, other].map((hex) => Number.parseInt(hex.slice(at, at + 2), 16));
    const value = Math.round((from ?? 0) * (1 - share) + (to ?? 0) * share);
    return value.toString(16).padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

export const darker = (colour: string, share: number) => mix(colour, "#1d1745", share);
export const lighter = (colour: string, share: number) => mix(colour, "#ffffff", share);

/** A number from 0 to 1 that looks random, and is the same for the same seeds. */
export function noise(a: number, b = 0, c = 0): number {
  const wave = Math.sin(a * 127.1 + b * 311.7 + c * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}
