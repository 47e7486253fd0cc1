import { signal, useSignal } from "@preact/signals";
import type { Profile, Ranked } from "../api";
import { listen } from "../connection";
import { teamGames } from "../directory";
import { listedErasures } from "../erasures";
import { me } from "../login";
import { team } from "../situation";
import { GameSwitch } from "./game-switch";
import { describeNeeds } from "./needs";
import { Pager } from "./pager";
import { PlayerButton } from "./player-button";
import { useFetched } from "./use-fetched";

const PAGE = 50;
const FIRST_SHOWN = 10;

/** It outlasts the lobby, so that a player comes back to the game that they have just played. */
const chosen = signal("");

export function Leaderboard() {
  const wanted = chosen.value || team.value?.game;
  const game = teamGames.value.find(({ name }) => name === wanted) ?? teamGames.value[0];
  if (!game) return null;
  return (
    <section class="panel side-panel leaderboard" aria-labelledby="leaderboard-heading">
      <h2 id="leaderboard-heading">Leaderboard</h2>
      <GameSwitch
        games={teamGames.value}
        chosen={game.name}
        onChoose={(name) => (chosen.value = name)}
      />
      <Ranking key={game.name} game={game.name} />
      {me.value && <OwnNeeds name={me.value.name} game={game.name} />}
    </section>
  );
}

function OwnNeeds({ name, game }: { name: string; game: string }) {
  const profile = useFetched<Profile>(`players/${encodeURIComponent(name)}`);
  const needs = typeof profile === "object" && profile.needs[game];
  if (!needs) return null;
  return (
    <p class="needs">
      You will be listed after {describeNeeds(needs)}. Bots and people at your own address do not
      count.
    </p>
  );
}

function Ranking({ game }: { game: string }) {
  const page = useSignal(0);
  const unfolded = useSignal(false);
  const ranking = useFetched<Ranked[]>(
    `leaderboard/${game}?page=${page.value}`,
    "failed",
    listedErasures.value,
  );
  if (ranking === "loading") return null;
  if (ranking === "failed") return <p>The leaderboard could not be loaded.</p>;
  if (!ranking.length && !page.value) return <p>Nobody is listed yet.</p>;
  const shown = unfolded.value ? ranking : ranking.slice(0, FIRST_SHOWN);
  return (
    <>
      <table>
        <thead>
          <tr>
            <th aria-label="Rank">#</th>
            <th>Player</th>
            <th>Won</th>
            <th>Rating</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ rank, name, rating, matches, wins }) => (
            <tr key={name} aria-current={name === me.value?.name} data-rank={rank}>
              <td>{rank}</td>
              <td>
                <PlayerButton name={name} />
              </td>
              <td>
                {wins}/{matches}
              </td>
              <td>{rating}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < ranking.length ? (
        <button type="button" class="text-link" onClick={() => (unfolded.value = true)}>
          Show more
        </button>
      ) : (
        <Pager
          page={page.value}
          more={ranking.length === PAGE}
          onTurn={(to) => (page.value = to)}
        />
      )}
    </>
  );
}

listen((event) => {
  if (event.type === "Entered") chosen.value = event.game;
});
