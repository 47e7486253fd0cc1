/** Small things that several tabs use. */

import type { ComponentChildren } from "preact";
import { PlayerName } from "../ui/player-name";
import { Waiting } from "../ui/waiting";
import { Link, pathTo, place, playerPath } from "./place";
import { type Asked, refresh } from "./server";

export const DELETED = "(deleted)";
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;
const RELATIVE = new Intl.RelativeTimeFormat("en", { style: "short" });

interface LoadedProps<T> {
  asked: Asked<T>;
  children: (answer: T) => ComponentChildren;
}

export function Loaded<T>({ asked: { answer, problem }, children }: LoadedProps<T>) {
  if (answer !== undefined) return <>{children(answer)}</>;
  if (!problem) return <Waiting>Fetching</Waiting>;
  return (
    <p class="form-problem" role="alert">
      {problem}{" "}
      <button type="button" class="text-link" onClick={refresh}>
        Try again
      </button>
    </p>
  );
}

interface RowsProps<T> {
  of: T[];
  none: string;
  children: (row: T) => ComponentChildren;
}

export function Rows<T>({ of, none, children }: RowsProps<T>) {
  if (!of.length) return <p class="console-none">{none}</p>;
  return (
    <ul class="panel console-rows">
      {of.map((row, i) => (
        <li key={i}>{children(row)}</li>
      ))}
    </ul>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A name that leads to the player's history. */
export function Who({ name }: { name: string }) {
  if (name === DELETED) return <i>{name}</i>;
  return (
    <Link to={playerPath(name)}>
      <PlayerName name={name} />
    </Link>
  );
}

export function Mark({ children, tone = "" }: { children: ComponentChildren; tone?: string }) {
  return <span class={`name-mark ${tone}`}>{children}</span>;
}

/** A time in seconds since 1970, as "5 min. ago" or "in 2 days". */
export function When({ at }: { at: number }) {
  const date = new Date(at * 1000);
  const ahead = at - Date.now() / 1000;
  const [unit, seconds] = UNITS.find(([, seconds]) => Math.abs(ahead) >= seconds * 0.98) ?? [];
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {unit && seconds ? RELATIVE.format(Math.round(ahead / seconds), unit) : "just now"}
    </time>
  );
}

export function dated(at: number): string {
  return new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** The links of a list that is paged by `before` in the URL. */
export function Pages({ rows, size }: { rows: { id: number }[]; size: number }) {
  const { tab, query } = place.value;
  return (
    <nav class="console-pages" aria-label="Pages">
      {query.before && <Link to={pathTo(tab, { ...query, before: "" })}>Newest</Link>}
      {rows.length === size && (
        <Link to={pathTo(tab, { ...query, before: rows.at(-1)?.id })}>Older</Link>
      )}
    </nav>
  );
}
