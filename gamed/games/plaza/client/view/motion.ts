/** Decorative motion, which a player may have asked the browser to spare them. */

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** From -1 to 1. */
export const pulseAt = (now: number) => (calm.matches ? 0 : Math.sin(now / 150));
