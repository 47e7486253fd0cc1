/** Finding any player by the start of their name. */

import type { Signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { Found } from "../api";
import { PlayerButton } from "./player-button";
import { PresenceMark } from "./presence-mark";
import { useFetched } from "./use-fetched";

const PAGE = 20;
const TYPING_MS = 200;

export function SearchField({ query }: { query: Signal<string> }) {
  return (
    <input
      type="search"
      aria-label="Find someone"
      placeholder="Find someone by name"
      value={query.value}
      onInput={(event) => (query.value = event.currentTarget.value)}
      maxLength={100}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
    />
  );
}

export function FoundPlayers({ start }: { start: string }) {
  const [settled, setSettled] = useState(start);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(start), TYPING_MS);
    return () => clearTimeout(timer);
  }, [start]);
  const found = useFetched<Found[]>(`players?q=${encodeURIComponent(settled)}`);
  if (found === "loading") return <p>Searching…</p>;
  if (found === "failed") return <p role="alert">The search failed. Try again.</p>;
  if (!found.length) return <p role="status">No name begins like that.</p>;
  return (
    <>
      <ul aria-label="Found">
        {found.map(({ name, online }) => (
          <li key={name}>
            <PlayerButton name={name} />
            <small>
              <PresenceMark online={online} />
            </small>
          </li>
        ))}
      </ul>
      {found.length === PAGE && <small>Type more of the name to see others.</small>}
    </>
  );
}
