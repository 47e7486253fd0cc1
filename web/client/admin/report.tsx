/** One report: its complaints with their evidence, and what can be done about it. */

import { type Action, ActionButton, Tick } from "./action-dialog";
import { onPlayer, onRoom } from "./actions";
import { type Complaint, Evidence } from "./evidence";
import { Loaded, Mark, Who } from "./parts";
import { Link, pathTo } from "./place";
import { WatchButton } from "./rooms";
import { Sanctions } from "./sanctions";
import { ask, useAsked } from "./server";

export interface Report {
  id: number;
  player: number;
  name: string;
  room: number | null;
  room_name: string | null;
  offences: string[];
  reporters: number;
  changed_at: number;
  outcome: "acted" | "dismissed" | null;
  resolver: string | null;
  note: string;
}

/** The reason that an action begins with, by the offence. */
const REASONS: Record<string, string> = {
  abuse: "Abuse of other players.",
  spam: "Flooding the chat.",
  cheating: "Cheating.",
  name: "That name is not allowed here.",
};

export function ReportPage({ id }: { id: string }) {
  const asked = useAsked<Report & { complaints: Complaint[] }>("report", { report: id });
  return (
    <Loaded asked={asked}>
      {(report) => (
        <>
          <header>
            <h1>
              Report {report.id}: <Who name={report.name} />
            </h1>
            <Mark tone={report.outcome ? "" : "bad"}>{report.outcome ?? "open"}</Mark>
          </header>
          <Actions report={report} />
          {report.outcome && (
            <div class="console-verdict">
              <p class="form-help">
                Closed by {report.resolver ? <Who name={report.resolver} /> : "the operator"}.{" "}
                <bdi>{report.note}</bdi>
              </p>
              <NextReport />
            </div>
          )}
          <Sanctions name={report.name} />
          <Evidence complaints={report.complaints} suspect={report.player} />
        </>
      )}
    </Loaded>
  );
}

function Actions({ report }: { report: Report }) {
  const { room, room_name, offences, outcome } = report;
  const reason = REASONS[offences[0] ?? ""] ?? "";
  const actions = [
    ...onPlayer(report.name, report.player, reason),
    ...(room ? onRoom(room, room_name ?? "", false, reason) : []),
  ];
  return (
    <>
      {room && (
        <p>
          It is about their room <bdi>{room_name}</bdi>.
        </p>
      )}
      <div class="console-actions">
        {actions.map((action) => (
          <ActionButton key={action.verb} action={outcome ? action : closing(report, action)} />
        ))}
        {room && <WatchButton room={room} />}
      </div>
      {!outcome && (
        <div class="console-actions">
          <ActionButton action={resolve(report, "acted")} label="Close as dealt with" />
          <ActionButton action={resolve(report, "dismissed")} />
        </div>
      )}
    </>
  );
}

/** The action, which also closes the report unless that is unticked. */
function closing({ id }: Report, action: Action): Action {
  return {
    ...action,
    fields: (
      <>
        {action.fields}
        <Tick name="close" on>
          Close the report, and tell who made it
        </Tick>
      </>
    ),
    async run(filled) {
      const done = await action.run(filled);
      if (!filled.field("close")) return done;
      return ask("resolve", { report: id }).then(
        () => `${done} The report is closed.`,
        (error: Error) => `${done} ${error.message}`,
      );
    },
  };
}

function resolve({ id }: Report, outcome: "acted" | "dismissed"): Action {
  const news = outcome === "acted" ? "a moderator has acted" : "there was no need to act";
  return {
    verb: outcome === "acted" ? "Close" : "Dismiss",
    object: `report ${id}`,
    reason: "",
    effect: `Those who made it hear that ${news}. Only the staff see the reason.`,
    run: ({ reason }) =>
      ask("resolve", { report: id, outcome, note: reason }).then(() => "The report is closed."),
  };
}

function NextReport() {
  const [next] = useAsked<Report[]>("reports").answer ?? [];
  return next ? <Link to={pathTo(`reports/${next.id}`)}>Next open report</Link> : null;
}
