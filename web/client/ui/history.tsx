import { useSignal } from "@preact/signals";
import type { Match, Participant, Profile } from "../api";
import { titleOf } from "../directory";
import { hasResigned, ordinal, placeOf } from "../places";
import { replayPath } from "../replay/address";
import { scoreLine } from "../score-line";
import { Icon } from "./icons";
import { NameList } from "./name-list";

const FIRST_SHOWN = 4;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function History({ name, matches }: Profile) {
  const all = useSignal(false);
  const shown = all.value ? matches : matches.slice(0, FIRST_SHOWN);
  return (
    <section class="profile-section history-list">
      <h3>Latest matches</h3>
      {!matches.length && <p>None yet.</p>}
      <ul aria-label="Latest matches">
        {shown.map((match) => {
          const own = match.players.find((player) => !player.bot && player.name === name);
          return own && <Row key={match.id} match={match} own={own} />;
        })}
      </ul>
      {shown.length < matches.length && (
        <button type="button" class="text-link" onClick={() => (all.value = true)}>
          Show all {matches.length}
        </button>
      )}
    </section>
  );
}

function outcomeOf(match: Match, own: Participant): string {
  const { winner, aborted } = match;
  const place = placeOf(match, own.team);
  if (aborted) return "Void";
  if (own.walked_out && !hasResigned(match, own.team)) return "Left";
  if (place > 1) return ordinal(place);
  if (winner === own.team) return "Won";
  return winner === null || place ? "Drew" : "Lost";
}

function Row({ match, own }: { match: Match; own: Participant }) {
  const outcome = outcomeOf(match, own);
  const rivals = match.players
    .filter(({ team }) => team !== own.team)
    .map(({ name, bot }) => (bot ? `${name} (bot)` : name));
  const { change } = own;
  const unrated = match.aborted ? "Aborted" : "Unrated";
  return (
    <li>
      <strong data-outcome={outcome}>{outcome}</strong>
      <div>
        <p>
          {`${match.title ?? titleOf(match.game)} ${scoreLine(match, own.team)}`.trim()}
          {rivals.length > 0 && " against "}
          <NameList names={rivals} />
        </p>
        <small>
          {change === null ? unrated : `Rating ${change < 0 ? "−" : "+"}${Math.abs(change)}`}{" "}
          <time dateTime={match.finished}>{WHEN.format(new Date(match.finished))}</time>
        </small>
      </div>
      {match.replay && (
        // In a tab of its own, so that this one keeps its seat, its wait and its messages.
        <a href={replayPath(match.id)} target="_blank" rel="noopener">
          <Icon name="play" />
          Replay
        </a>
      )}
    </li>
  );
}
