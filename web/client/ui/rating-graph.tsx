import { useState } from "preact/hooks";
import type { RatingPoint } from "../api";
import { plural } from "./plural";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const ROUNDING = 10;

function dayOf({ finished }: RatingPoint): string {
  return DAY.format(new Date(finished));
}

/** A rating after each match, evenly spaced. A pointer picks one to read. */
export function RatingGraph({ title, points }: { title: string; points: RatingPoint[] }) {
  const [picked, pick] = useState<number | null>(null);
  const steps = points.length - 1;
  const index = picked ?? steps;
  const [first, last, shown] = [points[0], points[steps], points[index]];
  if (!(first && last && shown)) return null;

  const ratings = points.map(({ rating }) => rating);
  const low = Math.floor((Math.min(...ratings) - 1) / ROUNDING) * ROUNDING;
  const high = Math.ceil((Math.max(...ratings) + 1) / ROUNDING) * ROUNDING;
  // Both are percentages.
  const x = (place: number) => (steps ? (100 * place) / steps : 100);
  const y = (rating: number) => (100 * (high - rating)) / (high - low);
  const line = `0,${y(first.rating)} ${ratings.map((r, i) => `${x(i)},${y(r)}`).join(" ")}`;
  const matches = plural(points.length, "match", "matches");

  function point(event: PointerEvent & { currentTarget: Element }) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    pick(Math.round(steps * Math.min(1, Math.max(0, (event.clientX - left) / width))));
  }

  return (
    <figure class="rating-graph">
      <div aria-hidden="true">
        <small>{high}</small>
        <small>{low}</small>
      </div>
      <svg
        role="img"
        aria-label={`${title} rating: from ${first.rating} to ${last.rating} in ${matches}`}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && pick(null)}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
        </svg>
        <circle cx={`${x(index)}%`} cy={`${y(shown.rating)}%`} r="4" />
      </svg>
      <figcaption>
        <small>{dayOf(first)}</small>
        <small>
          {picked !== null && `${shown.rating} on `}
          {dayOf(shown)}
        </small>
      </figcaption>
    </figure>
  );
}
