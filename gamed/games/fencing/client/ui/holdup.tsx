/** The host wants to move on, and somebody is still finishing the grid. */

import type { Match } from "../model/match";
import { useArmed } from "./use-armed";

const LIST = new Intl.ListFormat("en");

/** Isolated, so that a name in another script does not turn the sentence round. */
function nameIn(match: Match, seat: number): string {
  return `\u2068${match.memberIn(seat)?.name ?? "Somebody"}\u2069`;
}

export function Holdup({ match }: { match: Match }) {
  const seats = match.awaited.value;
  const host = nameIn(match, match.hostSeat.value);
  const names = LIST.format(seats.map((seat) => nameIn(match, seat)));
  const who = match.hosting.value ? "Waiting" : `${host} is waiting`;
  return (
    <div class="fencing-holdup">
      <p role="status">
        {match.holdingUp.value
          ? `${host} wants to move on. The grid stays while you keep solving.`
          : `${who} for ${names} to finish the grid.`}
      </p>
      {match.holdingUp.value && <Consent match={match} />}
    </div>
  );
}

function Consent({ match }: { match: Match }) {
  return (
    <button type="button" disabled={!useArmed()} onClick={() => match.send({ type: "Agree" })}>
      Move on
    </button>
  );
}
