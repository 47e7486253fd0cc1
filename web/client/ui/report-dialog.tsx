import { blocked, setBlocked } from "../account";
import { me } from "../login";
import type { Offence } from "../messages.gen";
import { problem, progress, type Subject, sendReport, startReport, subject } from "../reports";
import { outranks } from "../staff";
import { Action } from "./action";
import { Modal } from "./modal";
import { PlayerName } from "./player-name";
import { RemoveLine } from "./remove-line";
import { submitting, TextField } from "./text-field";

const NOTE_CHARACTERS = 300;
/** What the server shows for the author of a line whose account is gone. */
const DELETED = "(deleted)";

const OFFENCES: Record<Offence, string> = {
  abuse: "Abuse or harassment",
  spam: "Spam or flooding",
  cheating: "Cheating",
  name: "An offensive name",
  other: "Something else",
};

const WORDING = {
  ReportPlayer: {
    title: "Report a player",
    sent: "their recent lines that reached you, and your latest private messages with them",
  },
  ReportLine: { title: "Report a line", sent: "this line and the conversation around it" },
  ReportRoom: { title: "Report a room", sent: "its name, its owner, and the chat you saw there" },
};

function close(): void {
  subject.value = null;
}

export function ReportDialog() {
  const about = subject.value;
  if (!about || !me.value) return null;
  const form = progress.value === "stored" ? <Thanks name={about.name} /> : <Form about={about} />;
  const removable = about.type === "ReportLine" && !about.private && outranks(about.name);
  return (
    <Modal title={removable ? "Remove a line" : WORDING[about.type].title} onClose={close}>
      <p class="report-subject">
        {about.type === "ReportRoom" && (
          <span>
            <bdi>{about.title}</bdi>, built by{" "}
          </span>
        )}
        <PlayerName name={about.name} coloured />{" "}
        {about.type === "ReportLine" && <span dir="auto">{about.text}</span>}
      </p>
      {removable ? (
        <>
          <RemoveLine line={about.line} onDone={close} />
          <details class="report-too">
            <summary>Report it, to keep the evidence</summary>
            {form}
          </details>
        </>
      ) : (
        form
      )}
    </Modal>
  );
}

function Form({ about }: { about: Subject }) {
  return (
    <form
      class="account-form"
      onSubmit={submitting((field) => sendReport(field("offence") as Offence, field("note")))}
    >
      <fieldset class="report-offences">
        <legend>What is wrong?</legend>
        {Object.entries(OFFENCES).map(([offence, title]) => (
          <label key={offence} class="report-choice">
            <input type="radio" name="offence" value={offence} required />
            {title}
          </label>
        ))}
      </fieldset>
      <TextField
        label="A note, if you like"
        name="note"
        required={false}
        maxLength={NOTE_CHARACTERS}
        autocomplete="off"
      />
      <p class="form-help">
        The moderators will see {WORDING[about.type].sent}. The player is not told who reported
        them.
      </p>
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
      <Action type="submit" class="primary" aria-busy={progress.value === "sent"}>
        Send the report
      </Action>
    </form>
  );
}

function Thanks({ name }: { name: string }) {
  const isBlocked = blocked.value.includes(name);
  return (
    <div class="account-form">
      <p class="form-success" role="status">
        Thank you. You will hear when a moderator has dealt with it.
      </p>
      {name !== DELETED && (
        <Action icon="block" disabled={isBlocked} onClick={() => setBlocked(name, true)}>
          {isBlocked ? "Blocked" : "Block them too"}
        </Action>
      )}
      <button type="button" class="primary" onClick={close} ref={(button) => button?.focus()}>
        Done
      </button>
    </div>
  );
}

interface RoomFlagProps {
  room: number;
  roomKey: string;
  title: string;
  owner: string;
}

/** Reports someone else's built room. */
export function RoomFlag({ room, roomKey: key, title, owner: name }: RoomFlagProps) {
  return (
    <Action
      icon="flag"
      class="quiet icon-only"
      title="Report this room"
      aria-label={`Report ${title}`}
      onClick={() => startReport({ type: "ReportRoom", room, key, title, name })}
    />
  );
}
