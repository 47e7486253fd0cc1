import { useSignal } from "@preact/signals";
import { currentKey } from "../keys";
import { notify } from "../notices";
import { command } from "../privileged";
import { Action } from "./action";
import { plural } from "./plural";
import { submitting, TextField } from "./text-field";

/** A moderator's form for taking a line off everyone's page. */
export function RemoveLine({ line, onDone }: { line: number; onDone: () => void }) {
  const busy = useSignal(false);
  const problem = useSignal("");
  async function remove(field: (name: string) => string) {
    if (busy.value) return;
    busy.value = true;
    const order = { line, reason: field("reason"), everything: Boolean(field("everything")) };
    try {
      notify(
        `Removed ${plural(await command<number>(currentKey(), "remove_line", order), "line")}.`,
      );
      onDone();
    } catch (error) {
      problem.value = (error as Error).message;
    }
    busy.value = false;
  }
  return (
    <form class="account-form" onSubmit={submitting(remove)}>
      <TextField label="The reason that they are told" name="reason" autocomplete="off" />
      <label class="report-choice">
        <input type="checkbox" name="everything" />
        Remove all their recent lines
      </label>
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
      <Action type="submit" icon="bin" class="primary" aria-busy={busy.value}>
        Remove
      </Action>
    </form>
  );
}
