/** Who meets whom: as a list with live scores, and as a knockout's bracket. */

import type { ScreenSlot, ScreenTable } from "../messages.gen";
import { LAST_ROUNDS } from "../tournament/words";
import { Icon } from "../ui/icons";
import { usePage } from "./display";
import type { Show } from "./show";
import { TeamName } from "./team-name";

const BRACKET_ROUNDS = 4; // More would be too small to read.

interface Props {
  show: Show;
  table: ScreenTable;
}

export function roundName({ bracket, rounds }: ScreenTable, round: number): string {
  return (bracket.length > 0 && LAST_ROUNDS[rounds - round]) || `Round ${round} of ${rounds}`;
}

export function bracketFits({ bracket, round, rounds }: ScreenTable): boolean {
  return bracket.length > 0 && rounds - Math.max(round, 1) < BRACKET_ROUNDS;
}

/** The undecided ones, but for the match in room `except`. Beside that, a bracket's next rounds. */
export function Pairings({ show, table, size, except }: Props & { size: number; except?: number }) {
  const ahead = table.bracket.filter(({ round, upper, lower }) =>
    round > table.round
      ? upper || lower || round === table.rounds
      : round === table.round && upper && lower,
  );
  const live = (show.scores.value?.matches ?? [])
    .filter(({ room }) => room !== except)
    .map(({ first, second }) => ({
      round: 0,
      upper: first,
      lower: second,
      winner: 0,
      third_place: false,
    }));
  const slots = usePage(except && ahead.length ? ahead : live, size);
  return (
    <section class="screen-pairings" aria-label="Matches">
      {slots.map((slot, index) => (
        <div key={index}>
          {slot.round > 0 && slot.round !== slots[index - 1]?.round && (
            <h3>{roundName(table, slot.round)}</h3>
          )}
          <Box show={show} slot={slot} />
        </div>
      ))}
    </section>
  );
}

export function Bracket({ show, table }: Props) {
  const rounds = [...new Set(table.bracket.map(({ round }) => round))].slice(-BRACKET_ROUNDS);
  return (
    <section class="screen-bracket" aria-label="Bracket">
      {rounds.map((round) => (
        <div key={round}>
          <h3>{roundName(table, round)}</h3>
          <div>
            {table.bracket
              .filter((slot) => slot.round === round)
              .map((slot, index) => (
                <Box key={index} show={show} slot={slot} />
              ))}
          </div>
        </div>
      ))}
    </section>
  );
}

/** While its match is being played, a click puts that on show. */
function Box({ show, slot }: { show: Show; slot: ScreenSlot }) {
  const teams = [slot.upper, slot.lower];
  const match = show.scores.value?.matches.find(
    ({ room, first, second }) => room && teams.includes(first) && teams.includes(second),
  );
  return (
    <button
      type="button"
      class="screen-box"
      disabled={!match}
      onClick={() => show.follow(slot.upper)}
    >
      {slot.third_place && <small>For third place</small>}
      {teams.map((team, index) => (
        <span key={index} data-out={slot.winner > 0 && slot.winner !== team}>
          {team ? <TeamName team={show.teamOf(team)} /> : slot.winner ? "Bye" : "…"}
          {match && <b>{team === match.first ? match.first_score : match.second_score}</b>}
          {team > 0 && team === slot.winner && <Icon name="crown" />}
        </span>
      ))}
    </button>
  );
}
