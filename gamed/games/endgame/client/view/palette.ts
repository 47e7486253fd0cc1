/** Colours go to the screen as they are written, with no conversion. */

import { Color, LinearSRGBColorSpace } from "three";

export const colour = (hex: number) => new Color().setHex(hex, LinearSRGBColorSpace);

const [RED, BLU] = [colour(0xff3f4e), colour(0x3f9bff)];
export const teamColour = (team: number) => (team ? BLU : RED);

export const WHITE = colour(0xf3f5ff);
export const DARK = colour(0x252c52);
export const GOLD = colour(0xffcb47);
export const GREEN = colour(0x52f0a8);
export const FLAME = colour(0xff7420);
export const PICKUPS = { box: GOLD, life: GREEN };
