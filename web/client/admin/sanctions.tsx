import { type Action, ActionButton } from "./action-dialog";
import { unban, unmute } from "./actions";
import { dated } from "./parts";
import { useAsked } from "./server";

export interface Term {
  /** As in "2027-01-15 08:00 UTC". */
  until: string | null;
  reason: string;
}

interface Held {
  ban: Term | null;
  mute: Term | null;
  warnings: string[];
}

export function TermText({ until, reason }: Term) {
  return (
    <small>
      {until
        ? `Until ${dated(Date.parse(until.replace(" ", "T").replace(" UTC", "Z")) / 1000)}`
        : "No end"}
      {reason && " · "}
      <bdi>{reason}</bdi>
    </small>
  );
}

/** What holds against a player now, if anything. */
export function Sanctions({ name }: { name: string }) {
  const { ban, mute, warnings = [] } = useAsked<Held>("sanctions", { name }).answer ?? {};
  if (!ban && !mute && !warnings.length) return null;
  return (
    <ul class="panel console-rows console-held" aria-label="Sanctions">
      {ban && <Sanction title="Banned" term={ban} lift={unban(name, true)} />}
      {mute && <Sanction title="Muted" term={mute} lift={unmute(name)} />}
      {warnings.map((warning) => (
        <li key={warning}>
          <div>
            <strong>Warned, not yet acknowledged</strong>
            <small dir="auto">{warning}</small>
          </div>
        </li>
      ))}
    </ul>
  );
}

function Sanction({ title, term, lift }: { title: string; term: Term; lift: Action }) {
  return (
    <li>
      <div>
        <strong>{title}</strong>
        <TermText {...term} />
      </div>
      <ActionButton action={lift} />
    </li>
  );
}
