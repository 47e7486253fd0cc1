/** After a tournament's match: what comes next, and the way back to the event. */

import { isolated } from "../situation";
import { tournamentOf } from "../tournament/address";
import { describe, entryIn } from "../tournament/entries";
import type { Visit } from "../visit";
import { Icon } from "./icons";
import { NameList } from "./name-list";
import { TournamentLink } from "./tournament-link";

/** It offers no replay, since that may be sealed until the round is over. */
export function FixtureStrip({ visit }: { visit: Visit }) {
  const { room, seat } = visit.room;
  const tournament = tournamentOf(room);
  const entry = entryIn(tournament?.id);
  const resigned = visit.resigned.value;
  return (
    <section class="match-strip" aria-label="Match over">
      <h2 class="match-explained">
        Match over{" "}
        {resigned.length > 0 && (
          <small>
            <NameList names={resigned} /> resigned.
          </small>
        )}
      </h2>
      <div class="match-actions">
        {tournament && (
          <TournamentLink to={tournament} class="link-button primary">
            <Icon name="trophy" />
            To the tournament
          </TournamentLink>
        )}
      </div>
      <p role="status">
        {seat !== 0 &&
          entry &&
          entry.room !== room &&
          `${isolated(entry.name)}: ${describe(entry)}`}
      </p>
    </section>
  );
}
