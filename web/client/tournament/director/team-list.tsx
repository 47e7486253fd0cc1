/** Enters a list of teams that is pasted or uploaded, once the director has seen how it is read. */

import { type Signal, signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { post } from "../../files";
import { Action } from "../../ui/action";
import { Modal } from "../../ui/modal";
import { NameList } from "../../ui/name-list";
import { plural } from "../../ui/plural";
import { useSettled } from "../../ui/use-settled";
import type { ListedTeam, Tournament } from "../documents";
import { useWork } from "./confirm";

const SINGLES = "Ann\nBob\nCy";
const TEAMS = "Owls, Ann, Bob\nLarks, Cy, Dee\nEve";

/** A file goes as it is, since only the server knows its encodings. */
type Reading = { content: Blob; rows: ListedTeam[] };

interface ListProps {
  tournament: Tournament;
  onEntered: () => void;
}

/** It outlasts the dialog, so that a stray tap beside that loses nothing. */
const typed = signal("");

export function TeamList({ tournament, onEntered }: ListProps) {
  const shown = useSignal(false);
  const reading = useSignal<Reading | null>(null);
  function close() {
    shown.value = false;
    reading.value = null;
  }
  function entered() {
    typed.value = "";
    close();
    onEntered();
  }
  return (
    <>
      <Action icon="upload" onClick={() => (shown.value = true)}>
        Add a list
      </Action>
      {shown.value && (
        <Modal title="Add a list" onClose={close}>
          {reading.value ? (
            <Preview tournament={tournament} reading={reading} onEntered={entered} />
          ) : (
            <Source tournament={tournament} reading={reading} />
          )}
        </Modal>
      )}
    </>
  );
}

interface StageProps {
  tournament: Tournament;
  reading: Signal<Reading | null>;
}

function Source({ tournament: { id, settings }, reading }: StageProps) {
  const picker = useRef<HTMLInputElement>(null);
  const { busy, problem, attempt } = useWork();
  const singles = settings.team_size === 1;
  const check = (content: Blob) =>
    attempt(async () => {
      const rows = await post<ListedTeam[]>(`tournaments/${id}/teams?check=1`, content);
      reading.value = { content, rows };
    });
  return (
    <div class="account-form desk-form">
      <p>
        {singles
          ? "A row has a player’s name. "
          : "A row has a team’s name and then its players, or the name of someone who comes alone. "}
        Paste the cells of a spreadsheet, or upload it as CSV.
      </p>
      <textarea
        aria-label="The list"
        aria-invalid={!!problem.value}
        rows={7}
        wrap="off"
        spellcheck={false}
        placeholder={singles ? SINGLES : TEAMS}
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
        autofocus
      />
      <div class="dialog-choices">
        <Action onClick={() => picker.current?.click()}>Upload a file</Action>
        <Action
          class="primary"
          aria-busy={busy.value}
          onClick={() => check(new Blob([typed.value]))}
        >
          Check the list
        </Action>
      </div>
      <input
        ref={picker}
        type="file"
        accept=".csv,.tsv,.txt,text/csv,text/plain"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          currentTarget.value = ""; // So that a mended file can be chosen again.
          if (file) check(file);
        }}
      />
      <Problem text={problem.value} />
    </div>
  );
}

function Preview({ tournament, reading, onEntered }: StageProps & ListProps) {
  const { busy, problem, attempt } = useWork();
  const settled = useSettled();
  if (!reading.value) return null;
  const { content, rows } = reading.value;
  const enter = () => post(`tournaments/${tournament.id}/teams`, content).then(onEntered);
  return (
    <div class="account-form desk-form">
      <p>
        Nothing is entered yet. Each player then follows the sign-up link, and picks their name.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too */}
      <ol class="desk-preview" aria-label="As it was read" tabIndex={0}>
        {rows.map(({ row, name, members, substitutes }) => (
          <li key={row} value={row}>
            {name && <strong dir="auto">{name}</strong>} <NameList names={members} />
            {substitutes.length > 0 && (
              <small>
                {" "}
                · in reserve: <NameList names={substitutes} />
              </small>
            )}
          </li>
        ))}
      </ol>
      <div class="dialog-choices">
        <button type="button" disabled={!settled} onClick={() => (reading.value = null)}>
          Back
        </button>
        <Action
          class="primary"
          disabled={!settled}
          aria-busy={busy.value}
          onClick={() => attempt(enter)}
        >
          Enter {plural(rows.length, "row")}
        </Action>
      </div>
      <Problem text={problem.value} />
    </div>
  );
}

/** Each faulty row has a line. */
function Problem({ text }: { text: string }) {
  return (
    <p class="form-problem" role="alert">
      {text.replaceAll(/ (?=Row \d+:)/g, "\n")}
    </p>
  );
}
