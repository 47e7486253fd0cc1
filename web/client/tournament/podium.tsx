/** The first three of a finished tournament. */

import { titleOf } from "../directory";
import { Face } from "../ui/face";
import { Icon } from "../ui/icons";
import { NameList } from "../ui/name-list";
import type { Team, Tournament } from "./documents";
import { teamOf } from "./results";
import { dayOf, fieldOf } from "./words";

const FLAKES = 44;

export function Podium({ tournament }: { tournament: Tournament }) {
  const { name, game, ended, podium, standings, settings } = tournament;
  return (
    <section class="podium" aria-label="Podium">
      <Confetti />
      <header>
        <h2 dir="auto">{name}</h2>
        <p>
          {titleOf(game)} · {fieldOf(standings.length, settings.team_size)}
          {ended && ` · ${dayOf(ended)}`}
        </p>
      </header>
      <ol>
        {podium.map((id, i) => {
          const team = teamOf(tournament, id);
          return team && <Step key={id} team={team} place={i + 1} />;
        })}
      </ol>
    </section>
  );
}

function Step({ team, place }: { team: Team; place: number }) {
  const names = team.members.filter(({ taken }) => taken).map(({ name }) => name);
  return (
    <li data-place={place}>
      {place === 1 && <Icon name="crown" />}
      <span class="podium-faces">
        {team.bots && <Face name="" bot />}
        {names.map((name, i) => (
          <Face key={i} name={name} />
        ))}
      </span>
      <strong dir="auto">{team.name}</strong>
      <small>{team.bots ? "Bots" : names.join() !== team.name && <NameList names={names} />}</small>
      <b>{place}</b>
    </li>
  );
}

/** Irrational steps scatter it evenly, and alike for everyone. */
function Confetti() {
  return (
    <div class="podium-confetti" aria-hidden="true">
      {Array.from({ length: FLAKES }, (_, i) => (
        <i
          key={i}
          style={{
            left: `${(i * 75.488) % 100}%`,
            top: `${(i * i * 5.698) % 72}%`,
            rotate: `${i * 67}deg`,
            background: `hsl(${i * 47} 90% 68%)`,
          }}
        />
      ))}
    </div>
  );
}
