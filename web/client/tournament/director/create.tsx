/** The form that creates a tournament. */

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { change, hasPassword } from "../../account";
import type { Game } from "../../api";
import { tournamentGames } from "../../directory";
import { me } from "../../login";
import { goToPage } from "../../navigation";
import { PasswordForm } from "../../ui/account-dialog";
import { Action } from "../../ui/action";
import { GameSwitch } from "../../ui/game-switch";
import { Modal } from "../../ui/modal";
import { Field, OptionFields } from "../../ui/option-fields";
import { TextField } from "../../ui/text-field";
import type { Format } from "../documents";
import { entryIn } from "../entries";
import { request } from "../requests";
import { FORMATS } from "../words";
import { useWork } from "./confirm";
import { Draft } from "./draft";
import { creation, FORMAT_LINES, foldedFields, mainFields, optionsOf, type Schemas } from "./plan";
import { StartField } from "./start-field";

// These outlast the dialog, so that a stray tap beside it loses nothing.
const draft = new Draft();
const chosenGame = signal("");
const format = signal<Format>("knockout");

export function CreateDialog({ onClose }: { onClose: () => void }) {
  const securing = useSignal(false);
  const { busy, problem, attempt } = useWork();
  const games = tournamentGames.value;
  const game =
    games.find(({ name }) => name === chosenGame.value) ??
    games.find(({ teams }) => teams?.least === 1) ??
    games[0];
  if (!game) return null;

  async function create(game: Game, values: FormData) {
    const id = await request(creation(game, format.value, values));
    draft.forget();
    onClose();
    goToPage({ id, key: entryIn(id)?.key ?? "" });
  }

  function choose(other: string) {
    if (other !== game?.name) draft.forget((name) => /^(option\.|team_size)/.test(name));
    chosenGame.value = other;
  }

  return (
    <Modal title="Run a tournament" onClose={onClose}>
      <form
        class="open-form create-form"
        onInput={draft.note}
        onSubmit={(event) => {
          event.preventDefault();
          const values = new FormData(event.currentTarget);
          change.value = null;
          if (hasPassword.value) attempt(() => create(game, values));
          else securing.value = true;
        }}
      >
        <TextField
          label="Name"
          name="name"
          defaultValue={draft.text("name") ?? `${me.value?.name}’s cup`}
          onFocus={(event) => event.currentTarget.select()}
          autocomplete="off"
          autofocus
        />
        <GameSwitch games={games} chosen={game.name} onChoose={choose} />
        <Formats />
        <div key={game.name}>
          <Fields of={mainFields(game, format.value)} />
          <StartField initial={Date.parse(draft.text("starts") ?? "") / 1000 || 0} />
          <Folded title={`Options for ${game.title}`}>
            <OptionFields game={game.name} schemas={draft.restored(optionsOf(game), "option.")} />
          </Folded>
          <Folded title="Rounds, entries and waits">
            <Fields of={foldedFields(format.value)} />
          </Folded>
        </div>
        {!hasPassword.value && <p class="form-help">A director needs a password.</p>}
        {securing.value && hasPassword.value && (
          <p class="form-success">Your password is saved. Now you can create it.</p>
        )}
        <p
          ref={(element) => void (problem.value && element?.scrollIntoView({ block: "center" }))}
          class="form-problem"
          role="alert"
        >
          {problem.value}
        </p>
        <Action type="submit" class="primary" aria-busy={busy.value}>
          {hasPassword.value ? "Create" : "Next: add a password"}
        </Action>
      </form>
      {securing.value && !hasPassword.value && (
        <Modal title="Add a password" onClose={() => (securing.value = false)}>
          <PasswordForm />
        </Modal>
      )}
    </Modal>
  );
}

function Formats() {
  return (
    <div role="radiogroup" aria-label="Format">
      {(Object.keys(FORMATS) as Format[]).map((name) => (
        <label key={name} class="game-choice format-choice">
          <span>
            <strong>{FORMATS[name]}</strong>
            <small>{FORMAT_LINES[name]}</small>
          </span>
          <input
            type="radio"
            name="format"
            checked={name === format.value}
            onChange={() => (format.value = name)}
          />
        </label>
      ))}
    </div>
  );
}

function Fields({ of }: { of: Schemas }) {
  return draft
    .restored(of)
    .map(([name, schema]) => <Field key={name} name={name} schema={schema} />);
}

function Folded({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    // The browser cannot point out a mistake in a field that is folded away.
    <details onInvalidCapture={(event) => (event.currentTarget.open = true)}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}
