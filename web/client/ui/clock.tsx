import { useEffect, useState } from "preact/hooks";

interface Props {
  /** What it showed at the `performance.now()` of `since`. */
  seconds: number;
  since: number;
  step: 1 | -1;
  format?: (seconds: number) => string;
}

export function withMinutes(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Counts on, or back to 0. */
export function Clock({ seconds, since, step, format = withMinutes }: Props) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw((count) => count + 1), 250);
    return () => clearInterval(timer);
  }, []);
  const passed = Math.floor((performance.now() - since) / 1000);
  return (
    <span role="timer" aria-live="off">
      {format(Math.max(0, seconds + step * passed))}
    </span>
  );
}
