/** Decorative motion, which a player may have asked the browser to spare them. */

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** From -1 to 1. */
export const pulseAt = (now: number) => (calm.matches ? 0 : Math.sin(now / 150));

/** A light that is on alternates 1 and 2. */
export const flashAt = (now: number) => 1 + cycleAt(now, 2, 440);

/** Which frame of a loop to show. */
export function cycleAt(now: number, frames: number, loopMs: number): number {
  return calm.matches ? 0 : Math.floor((now / loopMs) * frames) % frames;
}
