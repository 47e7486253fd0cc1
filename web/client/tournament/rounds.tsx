/** Each round's pairings, the latest first, with their replays. */

import { useSignal } from "@preact/signals";
import { replayPath } from "../replay/address";
import { Icon } from "../ui/icons";
import type { Pairing, Tournament } from "./documents";
import { Side, type ViewProps } from "./parts";
import { matchOf, remarkOf, teamOf } from "./results";
import { roundName } from "./words";

/** More rounds are drawn only on request, once this many pairings are. */
const BATCH = 48;

const byesLast = (a: Pairing, b: Pairing) => b.teams.length - a.teams.length;

export function Rounds(view: ViewProps) {
  const { tournament, own } = view;
  const most = useSignal(BATCH);
  const onlyOwn = useSignal(false);
  const isShown = ({ team_ids }: Pairing) => !(onlyOwn.value && own) || team_ids.includes(own);
  const all = tournament.rounds
    .map((pairings, i) =>
      pairings
        .filter(isShown)
        .sort(byesLast)
        .map((pairing) => ({ pairing, round: i + 1 })),
    )
    .filter((round) => round.length)
    .reverse();
  const oldest = all.flat()[most.value - 1]?.round ?? 0;
  const shown = all.filter(([first]) => first && first.round >= oldest);
  // An arena has no rounds to speak of.
  const arena = tournament.format === "arena";
  return (
    <div class="rounds">
      {!!own && (
        <label>
          <input type="checkbox" onChange={() => (onlyOwn.value = !onlyOwn.value)} /> Only my
          matches
        </label>
      )}
      {!all.length && <p class="form-help">No match has been paired yet.</p>}
      {(arena ? [shown.flat()] : shown).map((rows) => {
        const title = arena ? "Matches" : roundName(tournament, rows[0]?.round ?? 0);
        return (
          <section key={title} aria-label={title}>
            {!arena && <h3>{title}</h3>}
            <ul class="pairing-grid">
              {rows.map((row) => (
                <Row key={`${row.round} ${row.pairing.team_ids}`} {...view} {...row} />
              ))}
            </ul>
          </section>
        );
      })}
      {shown.length < all.length && (
        <button type="button" class="text-link" onClick={() => (most.value += 4 * BATCH)}>
          Show earlier matches
        </button>
      )}
    </div>
  );
}

function Row({ pairing, round, ...view }: ViewProps & { pairing: Pairing; round: number }) {
  const { tournament, live, own, onPick } = view;
  const meeting = { round, teams: pairing.team_ids };
  const match = pairing.by ? undefined : matchOf(live, meeting);
  const third = tournament.bracket?.[round - 1]?.some(
    (slot) => slot.third_place && slot.team_ids.includes(pairing.team_ids[0] ?? 0),
  );
  const playing = match?.stage === "playing";
  const remarks = [third && "Third place", playing ? "Playing" : remarkOf(pairing)];
  return (
    <li>
      <button
        type="button"
        class="pairing-box"
        data-live={playing}
        onClick={() => onPick?.(meeting)}
      >
        {pairing.team_ids.map((id) => {
          const team = teamOf(tournament, id);
          return team && <Side key={id} team={team} own={own} pairing={pairing} match={match} />;
        })}
      </button>
      <footer>
        <small>{remarks.filter(Boolean).join(" · ")}</small>
        <Replays tournament={tournament} matches={pairing.matches} />
      </footer>
    </li>
  );
}

/** In tabs of their own, so that this one can still be called to a match. */
export function Replays({ tournament, matches }: { tournament: Tournament; matches: number[] }) {
  return matches.map((match, i) => (
    <a
      key={match}
      class="replay-link"
      href={replayPath(match, tournament.watch_key)}
      target="_blank"
      rel="noopener"
    >
      <Icon name="play" />
      {matches.length > 1 ? `Game ${i + 1}` : "Replay"}
    </a>
  ));
}
