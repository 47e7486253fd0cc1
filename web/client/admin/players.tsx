import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { staff } from "../staff";
import { Face } from "../ui/face";
import { PlayerName } from "../ui/player-name";
import { HistoryPage } from "./history";
import { Loaded, Mark, Rows, Section } from "./parts";
import { go, Link, pathTo, place, playerPath } from "./place";
import { useAsked } from "./server";

const TYPING_MS = 200;
const NEWEST_SHOWN = 50;

interface Found {
  name: string;
  online?: boolean;
}

export function PlayersTab() {
  const { name } = place.value.query;
  return name ? <HistoryPage key={name} name={name} /> : <Search />;
}

function Search() {
  const { q = "" } = place.value.query;
  const typed = useSignal(q);
  useEffect(() => {
    if (!q) typed.value = ""; // The tab's own link clears the search.
  }, [q]);
  useEffect(() => {
    const timer = setTimeout(() => go(pathTo("players", { q: typed.value }), true), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed.value]);
  return (
    <>
      <h1>Players</h1>
      <input
        type="search"
        aria-label="Search for a player"
        placeholder="The start of a name"
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
        maxLength={100}
        autocomplete="off"
      />
      {q.trim() ? <Results start={q} /> : <Overview />}
    </>
  );
}

function Results({ start }: { start: string }) {
  return (
    <Loaded asked={useAsked<Found[]>("search", { start })}>
      {(found) => <PlayerRows players={found} none="No name begins so." />}
    </Loaded>
  );
}

function Overview() {
  const asked = useAsked<{ id: number; name: string; transport: string | null }[]>("players");
  return (
    <>
      <Section title="Online, newest accounts first">
        <Loaded asked={asked}>
          {(players) => (
            <PlayerRows
              players={players
                .filter(({ transport }) => transport)
                .sort((a, b) => b.id - a.id)
                .slice(0, NEWEST_SHOWN)}
              none="Nobody is online."
            />
          )}
        </Loaded>
      </Section>
      <Section title="Staff">
        <PlayerRows players={staff.value} none="" />
      </Section>
    </>
  );
}

function PlayerRows({ players, none }: { players: Found[]; none: string }) {
  return (
    <Rows of={players} none={none}>
      {({ name, online }) => (
        <Link class="console-whole" to={playerPath(name)}>
          <Face name={name} />
          <div>
            <strong>
              <PlayerName name={name} />
            </strong>
          </div>
          {online && <Mark tone="good">online</Mark>}
        </Link>
      )}
    </Rows>
  );
}
