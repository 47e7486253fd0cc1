/** The entries, each with what the director can do to it. */

import { Action } from "../../ui/action";
import { Field } from "../../ui/option-fields";
import { useSettled } from "../../ui/use-settled";
import type { Team, Tournament } from "../documents";
import { TeamName } from "../parts";
import { request } from "../requests";
import { isIn } from "./advice";
import { Choices, Confirm } from "./confirm";
import { Seeding } from "./seeding";
import { directTeams, report } from "./steps";
import { TeamList } from "./team-list";

interface EntryProps {
  tournament: Tournament;
  team: Team;
}

export function Entries({ tournament, onList }: { tournament: Tournament; onList: () => void }) {
  const { state, takes_entries, teams } = tournament;
  return (
    <>
      {(state === "signup" || takes_entries) && (
        <div class="desk-buttons">
          <TeamList tournament={tournament} onEntered={onList} />
          {state === "signup" && <Bots tournament={tournament} />}
          {state === "signup" && <Seeding tournament={tournament} />}
        </div>
      )}
      {/* As they signed up, so that no row moves from under a thumb. */}
      <ul class="desk-entries">
        {teams
          .filter(({ status }) => status !== "removed")
          .sort((a, b) => a.id - b.id)
          .map((team) => (
            <Entry key={team.id} tournament={tournament} team={team} />
          ))}
      </ul>
    </>
  );
}

function Bots({ tournament }: { tournament: Tournament }) {
  const maximum = tournament.settings.most_teams;
  return (
    <Confirm
      button={{ children: "Add bots", icon: "bot" }}
      title="Add bots"
      yes="Add them"
      run={(form) =>
        request({ type: "EnterBots", tournament: tournament.id, teams: Number(form.get("teams")) })
      }
    >
      <Field
        name="teams"
        schema={{ type: "integer", title: "Teams of bots", minimum: 1, maximum, default: 1 }}
      />
    </Confirm>
  );
}

function statusOf({ status, ready, checked_in, bots, members }: Team): string {
  if (status === "unadmitted") return "Waits to be admitted";
  if (status === "withdrawn") return "Withdrew";
  const here = members.filter(({ taken }) => taken).length;
  const gaps =
    here < members.length && members.length > 1 ? ` · ${here} of ${members.length} here` : "";
  if (status === "playing") return `In the field${gaps}`;
  if (status === "absent") return `Left out${gaps}`;
  if (!ready) return (here ? "Not checked in" : "Not here yet") + gaps;
  return (checked_in && !bots ? "Checked in" : "Ready") + gaps;
}

/** Someone alone on the list has to take up their place themselves. */
function canCheckIn({ name, ready, members }: Team): boolean {
  return !ready && !(members.length === 1 && !members[0]?.taken && members[0]?.name === name);
}

function Entry({ tournament, team }: EntryProps) {
  const open = isIn(team) && (tournament.state === "signup" || tournament.takes_entries);
  const admitting = team.status === "unadmitted";
  const act = open && (admitting ? "admit" : canCheckIn(team) && "check_in");
  const verb = admitting ? "Admit" : "Check in";
  const settled = useSettled(String(act));
  return (
    <li data-ready={team.ready}>
      <div>
        <TeamName team={team} />
        <small>{statusOf(team)}</small>
      </div>
      {act && (
        <Action
          aria-label={`${verb} ${team.name}`}
          disabled={!settled}
          onClick={() => directTeams(tournament, act, [team]).catch(report)}
        >
          {verb}
        </Action>
      )}
      {isIn(team) && <Removal tournament={tournament} team={team} />}
    </li>
  );
}

function Removal({ tournament, team }: EntryProps) {
  const players = team.members.filter(({ taken }) => taken);
  const choices = players.map(({ id, name }) => ({ value: id, label: `Only ${name}` }));
  function remove(form: FormData) {
    const place = Number(form.get("place"));
    if (!place) return directTeams(tournament, "remove", [team]);
    return request({ type: "RemoveMember", tournament: tournament.id, place });
  }
  return (
    <Confirm
      button={{ icon: "bin", class: "quiet icon-only", "aria-label": `Remove ${team.name}` }}
      title={`Remove ${team.name}?`}
      yes="Remove"
      grave
      run={remove}
    >
      {players.length > 0 && (
        <Choices
          legend="Who goes"
          name="place"
          of={[{ value: 0, label: "The whole entry" }, ...choices]}
          initial={0}
        />
      )}
      <p>
        {tournament.state === "running" && "An entry that is removed forfeits its match. "}
        {players.length > 0 &&
          "If you remove one player from your list, someone else can take that place. "}
        This cannot be undone.
      </p>
    </Confirm>
  );
}
