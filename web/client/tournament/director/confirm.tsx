/** A button that asks before it acts, and shows a refusal beside the question. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren, ComponentProps } from "preact";
import { Action } from "../../ui/action";
import { Modal } from "../../ui/modal";
import { useSettled } from "../../ui/use-settled";

interface Question {
  title: string;
  /** What the button that goes ahead says. */
  yes: string;
  grave?: boolean;
  /** It fails with the words to show. */
  run: (form: FormData) => Promise<unknown>;
  children: ComponentChildren;
}

interface ConfirmProps extends Question {
  button: ComponentProps<typeof Action>;
}

export function Confirm({ button, ...question }: ConfirmProps) {
  const asking = useSignal(false);
  const close = () => (asking.value = false);
  return (
    <>
      <Action {...button} onClick={() => (asking.value = true)} />
      {asking.value && (
        <Modal title={question.title} onClose={close}>
          <Form {...question} onDone={close} />
        </Modal>
      )}
    </>
  );
}

/** Work that a form waits for, one piece at a time, and why the last piece failed. */
export function useWork() {
  const busy = useSignal(false);
  const problem = useSignal("");
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    if (busy.value) return;
    busy.value = true;
    problem.value = "";
    await work().catch(({ message }: Error) => (problem.value = message));
    busy.value = false;
  }
  return { busy, problem, attempt };
}

function Form({ yes, grave, run, children, onDone }: Question & { onDone: () => void }) {
  const { busy, problem, attempt } = useWork();
  const settled = useSettled();
  return (
    <form
      class="account-form desk-form"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        attempt(() => run(form).then(onDone));
      }}
    >
      {children}
      <div class="dialog-choices">
        <button type="button" onClick={onDone}>
          Not now
        </button>
        <Action
          type="submit"
          class={grave ? "danger" : "primary"}
          disabled={!settled}
          aria-busy={busy.value}
        >
          {yes}
        </Action>
      </div>
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
    </form>
  );
}

interface ChoicesProps {
  legend: string;
  name: string;
  of: { value: number; label: string }[];
  initial?: number;
}

export function Choices({ legend, name, of, initial }: ChoicesProps) {
  return (
    <fieldset class="desk-choices">
      <legend>{legend}</legend>
      {of.map(({ value, label }) => (
        <label key={value}>
          <input
            type="radio"
            name={name}
            value={value}
            defaultChecked={value === initial}
            required
          />
          <bdi>{label}</bdi>
        </label>
      ))}
    </fieldset>
  );
}
