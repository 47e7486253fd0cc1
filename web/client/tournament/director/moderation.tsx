/** What a moderator can do to somebody else's tournament. */

import { currentKey } from "../../keys";
import { command } from "../../privileged";
import { TextField } from "../../ui/text-field";
import type { Tournament } from "../documents";
import type { Feed } from "../feed";
import { Confirm } from "./confirm";

export function Moderation({ tournament, feed }: { tournament: Tournament; feed: Feed }) {
  const { id, state, teams } = tournament;
  const named = teams.filter(
    ({ name, bots, members }) => !bots && !(members.length === 1 && members[0]?.name === name),
  );
  async function give(name: string, form: FormData, values = {}) {
    await command(currentKey(), name, { tournament: id, reason: form.get("reason"), ...values });
    feed.refresh();
  }
  const rename = (form: FormData) =>
    give("rename_tournament", form, {
      name: form.get("name"),
      team: Number(form.get("team")) || null,
    });
  const reason = <TextField label="Reason" name="reason" required={false} autocomplete="off" />;
  return (
    <section class="panel side-panel" aria-label="Moderate">
      <h2>Moderate</h2>
      <div class="desk-buttons">
        <Confirm button={{ children: "Rename" }} title="Rename" yes="Rename it" run={rename}>
          <label class="text-field">
            What
            <select name="team">
              <option value={0}>The tournament</option>
              {named.map((team) => (
                <option key={team.id} value={team.id}>
                  {team.name}
                </option>
              ))}
            </select>
          </label>
          <TextField label="New name" name="name" autocomplete="off" />
          {reason}
        </Confirm>
        {(state === "signup" || state === "running") && (
          <Confirm
            button={{ children: "Cancel", class: "danger" }}
            title="Cancel the tournament?"
            yes="Cancel it"
            grave
            run={(form) => give("cancel_tournament", form)}
          >
            <p>Every match stops, and nobody wins. Everyone can read your reason in its log.</p>
            {reason}
          </Confirm>
        )}
      </div>
    </section>
  );
}
