import { submitting, TextField } from "../ui/text-field";
import { dated, Loaded, Mark, Pages, Rows, Who } from "./parts";
import { go, pathTo, place } from "./place";
import { useAsked } from "./server";

const PAGE = 50;

export interface Entry {
  id: number;
  at: number;
  by: string | null;
  action: string;
  name: string | null;
  subject: string;
  reason: string;
  until: number | null;
}

function filter(field: (name: string) => string): void {
  go(pathTo("audit", { name: field("name"), by: field("by"), action: field("action") }));
}

export function AuditTab() {
  const { name = "", by = "", action = "", before } = place.value.query;
  const optional = { required: false, autocomplete: "off" };
  return (
    <>
      <h1>Audit log</h1>
      <form key={`${name}/${by}/${action}`} class="console-filters" onSubmit={submitting(filter)}>
        <TextField label="On player" name="name" defaultValue={name} {...optional} />
        <TextField label="By" name="by" defaultValue={by} {...optional} />
        <TextField label="Action" name="action" defaultValue={action} {...optional} />
        <button type="submit">Filter</button>
      </form>
      <Loaded asked={useAsked<Entry[]>("audit", { name, by, action, before })}>
        {(entries) => (
          <>
            <AuditRows entries={entries} />
            <Pages rows={entries} size={PAGE} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function AuditRows({ entries }: { entries: Entry[] }) {
  return (
    <Rows of={entries} none="Nothing is recorded.">
      {({ at, by, action, name, subject, reason, until }) => (
        <div>
          <span>
            <Mark tone="action">{action.replaceAll("_", " ")}</Mark> {name && <Who name={name} />}{" "}
            <bdi>{subject}</bdi>
          </span>
          {reason && <p dir="auto">{reason}</p>}
          <small>
            By {by ? <Who name={by} /> : "the operator"} · {dated(at)}
            {until && ` · until ${dated(until)}`}
          </small>
        </div>
      )}
    </Rows>
  );
}
