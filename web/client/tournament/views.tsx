/** The switch between the bracket, the table, the matches, the teams and the log. */

import { signal } from "@preact/signals";
import { GameSwitch } from "../ui/game-switch";
import { BracketBrowser } from "./bracket";
import { EventLog } from "./log";
import type { ViewProps } from "./parts";
import { Rounds } from "./rounds";
import { Standings } from "./standings";
import { Teams } from "./teams";

/** It outlasts the page, so that a player comes back from a match to the view that they left. */
const chosen = signal({ id: 0, title: "" });

export function Views(props: ViewProps) {
  const { id, bracket, rounds, settings } = props.tournament;
  const begun = rounds.length > 0;
  const field = { title: settings.team_size > 1 ? "Teams" : "Players", View: Teams };
  const views = [
    !begun && field,
    !!bracket?.length && { title: "Bracket", View: BracketBrowser },
    begun && { title: "Table", View: Standings },
    begun && { title: "Matches", View: Rounds },
    begun && field,
    { title: "Log", View: EventLog },
  ].filter((view) => view !== false);
  const wanted = chosen.value.id === id && chosen.value.title;
  const shown = views.find(({ title }) => title === wanted) ?? views[0] ?? field;
  return (
    <section class="panel event-panel event-views" aria-label="Results">
      <GameSwitch
        games={views.map(({ title }) => ({ name: title, title }))}
        chosen={shown.title}
        onChoose={(title) => (chosen.value = { id, title })}
      />
      <shown.View {...props} />
    </section>
  );
}
