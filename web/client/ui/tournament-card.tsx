/** The dock's cards that call an entrant: to check in, and to their match. */

import { useSignal } from "@preact/signals";
import type { EntryStage } from "../messages.gen";
import { address } from "../navigation";
import { notify } from "../notices";
import { shownTournament } from "../tournament/address";
import { calls, describe, type Entry, pageOf, takeSeat } from "../tournament/entries";
import { request } from "../tournament/requests";
import { Action } from "./action";
import { Clock } from "./clock";
import { Icon, IconButton } from "./icons";
import { TournamentLink } from "./tournament-link";
import { useSettled } from "./use-settled";

const TIMED: EntryStage[] = ["countdown", "waiting"];

export function TournamentCards() {
  // Its own page says all this, but may be scrolled away from it when the countdown comes.
  const shown = address.value ? undefined : shownTournament.value?.id;
  return calls.value
    .filter(({ tournament, stage }) => tournament !== shown || stage === "countdown")
    .map((entry) => (
      <Card key={`${entry.tournament} ${entry.round} ${entry.stage}`} entry={entry} />
    ));
}

function Card({ entry }: { entry: Entry }) {
  const { tournament, name, stage, seconds, at, room } = entry;
  const hidden = useSignal(false);
  const resting = !useSettled();
  const checkIn = () =>
    request({ type: "CheckIn", tournament }).catch(({ message }: Error) => notify(message));
  // A player who is taken to their match hears of it just before they are there.
  if (hidden.value || (resting && stage === "playing")) return null;
  return (
    <article class="panel dock-card ready-card tournament-card" aria-label="Tournament">
      <Icon name="trophy" />
      <div>
        <TournamentLink to={pageOf(entry)} dir="auto">
          {name}
        </TournamentLink>
        <p>{describe(entry)}</p>
      </div>
      {TIMED.includes(stage) ? (
        <Clock since={at} seconds={seconds} step={-1} />
      ) : (
        <IconButton icon="close" label="Hide" onClick={() => (hidden.value = true)} />
      )}
      {stage === "check_in_due" && (
        <footer>
          <Action class="primary" disabled={resting} onClick={checkIn}>
            Check in
          </Action>
        </footer>
      )}
      {stage === "playing" && room > 0 && (
        <footer>
          <Action class="primary" onClick={() => takeSeat(entry)}>
            Go to your match
          </Action>
        </footer>
      )}
    </article>
  );
}
