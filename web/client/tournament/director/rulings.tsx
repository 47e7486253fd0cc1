/** What a director can do to one pairing. */

import type { PairingAct } from "../../messages.gen";
import type { Tournament } from "../documents";
import { request } from "../requests";
import { type Meeting, pairingOf } from "../results";
import { Choices, Confirm } from "./confirm";

export function Rulings({ tournament, meeting }: { tournament: Tournament; meeting: Meeting }) {
  const pairing = pairingOf(tournament, meeting);
  if (!pairing || pairing.by === "bye" || tournament.state === "cancelled") return null;
  const knockout = tournament.format === "knockout";
  const teams = pairing.team_ids.map((value, i) => ({ value, label: pairing.teams[i] ?? "" }));
  const stops = pairing.by ? "" : "A match that is under way stops. ";
  const follows = knockout ? "The winner goes on in the bracket." : "The table follows.";
  const rule = (act: PairingAct) => (form: FormData) =>
    request({
      type: "DirectPairing",
      tournament: tournament.id,
      ...meeting,
      act,
      team: Number(form.get("team")),
    });
  return (
    <div class="desk-buttons desk-rulings">
      <Confirm
        button={{ children: "Correct" }}
        title="Correct the result?"
        yes="Set the result"
        run={rule("correct")}
      >
        <Choices
          legend="The winner"
          name="team"
          of={knockout ? teams : [...teams, { value: 0, label: "Neither: it is a draw" }]}
        />
        <p>
          {stops}
          {follows} Everyone can see this in the log.
        </p>
      </Confirm>
      <Confirm
        button={{ children: "Forfeit" }}
        title="Give a forfeit?"
        yes="Give the forfeit"
        run={rule("forfeit")}
      >
        <Choices legend="Who loses" name="team" of={[...teams, { value: 0, label: "Both" }]} />
        <p>
          {stops}
          {follows} Everyone can see this in the log.
        </p>
      </Confirm>
      <Confirm
        button={{ children: "Play again" }}
        title="Have it played again?"
        yes="Call them back"
        run={rule("replay")}
      >
        <p>
          {stops}Both teams are called to a new match, and their games so far no longer count.
          Everyone can see this in the log.
        </p>
      </Confirm>
    </div>
  );
}
