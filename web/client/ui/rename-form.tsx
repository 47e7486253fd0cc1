import { change, changeAccount } from "../account";
import { me } from "../login";
import { Action } from "./action";
import { submitting, TextField } from "./text-field";

export function RenameForm({ onDone }: { onDone: () => void }) {
  return (
    <form
      class="account-form"
      onSubmit={submitting((field) => changeAccount({ type: "Rename", name: field("name") }))}
    >
      <p>
        Your ratings, matches and friends stay with you. Choose with care: a name cannot be changed
        often.
      </p>
      <TextField
        label="New name"
        name="name"
        defaultValue={me.peek()?.name}
        onFocus={(event) => event.currentTarget.select()}
        autocomplete="off"
        maxLength={100}
        autofocus
      />
      <p class="form-problem" role="alert">
        {change.value?.problem}
      </p>
      <div class="dialog-choices">
        <button type="button" onClick={onDone}>
          Keep my name
        </button>
        <Action type="submit" class="primary" aria-busy={change.value?.state === "sent"}>
          Rename
        </Action>
      </div>
    </form>
  );
}
