import { useSignal } from "@preact/signals";
import { titleOf } from "../directory";
import { tournamentPath } from "../tournament/address";
import type { Win } from "../tournament/documents";
import { dayOf, FORMATS } from "../tournament/words";
import { Icon } from "./icons";
import { plural } from "./plural";

const FIRST_SHOWN = 3;

/** A profile's trophies. Each says how many it beat, since a field of bots is soon made. */
export function TournamentWins({ wins }: { wins: Win[] }) {
  const all = useSignal(false);
  if (!wins.length) return null;
  const shown = all.value ? wins : wins.slice(0, FIRST_SHOWN);
  return (
    <section class="profile-section history-list tournament-wins">
      <h3>Tournaments won</h3>
      <ul aria-label="Tournaments won">
        {shown.map(({ tournament, name, game, format, team, teams, bot_teams, ended }, i) => (
          <li key={i}>
            <Icon name="trophy" />
            <div>
              <p>
                <bdi>{name}</bdi>
                {team && " with "}
                <bdi>{team}</bdi>
              </p>
              <small>
                {titleOf(game)} · {FORMATS[format]} of {teams}
                {bot_teams > 0 && ` (${plural(bot_teams, "bot team")})`} · {dayOf(ended)}
              </small>
            </div>
            {tournament && <a href={tournamentPath({ id: tournament, key: "" })}>Results</a>}
          </li>
        ))}
      </ul>
      {shown.length < wins.length && (
        <button type="button" class="text-link" onClick={() => (all.value = true)}>
          Show all {wins.length}
        </button>
      )}
    </section>
  );
}
