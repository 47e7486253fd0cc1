import { plural } from "@gamed/ui/plural";
import type { Director } from "../director";
import { TEAMS, teamName } from "../model/teams";
import { Emblem, Icon, minutes } from "./parts";

const MOST_HEARTS = 7;

export function Scoreboard({ director: { match, gauges } }: { director: Director }) {
  if (!gauges.value) return null;
  const { lives, secondsLeft, overtime } = gauges.value;
  return (
    <div class="endgame-scores">
      {TEAMS.map((team) => (
        <section
          key={team}
          data-team={team}
          aria-label={`${teamName(team)}: ${plural(lives[team], "life", "lives")}`}
        >
          <Emblem team={team} />
          {teamName(team)}
          {match.team.value === team && <span class="name-mark you">you</span>}
          <span class="endgame-hearts">
            {Array.from({ length: lives[team] > MOST_HEARTS ? 1 : lives[team] }, (_, heart) => (
              <Icon key={heart} name="life" />
            ))}
          </span>
          <strong key={lives[team]}>{lives[team]}</strong>
        </section>
      ))}
      <strong role="timer" data-urgent={secondsLeft <= 30}>
        {overtime ? "Overtime" : minutes(secondsLeft)}
      </strong>
    </div>
  );
}
