import { change, changeAccount } from "../account";
import { Action } from "./action";
import { CopyField } from "./copy-field";
import { CurrentPassword } from "./password-fields";
import { submitting } from "./text-field";

/** The code that the latest change has brought, if any. */
export function NewRecoveryCode() {
  const code = change.value?.code;
  if (!code) return null;
  return (
    <section key={code} class="recovery-code">
      <p>
        <strong>Keep this recovery code somewhere safe.</strong> It gets you back in if you forget
        your password, and is not shown again. Any earlier code has ended.
      </p>
      <CopyField label="Recovery code" text={code} />
    </section>
  );
}

export function RecoveryCodeForm({ onDone }: { onDone: () => void }) {
  if (change.value?.code) {
    return (
      <div class="account-form">
        <NewRecoveryCode />
        <button type="button" onClick={onDone}>
          I have kept it
        </button>
      </div>
    );
  }
  return (
    <form
      class="account-form"
      onSubmit={submitting((field) =>
        changeAccount({ type: "AskRecoveryCode", password: field("old") }),
      )}
    >
      <p>A recovery code gets you back in if you forget your password. A new one ends the old.</p>
      <CurrentPassword />
      <p class="form-problem" role="alert">
        {change.value?.problem}
      </p>
      <div class="dialog-choices">
        <button type="button" onClick={onDone}>
          Back
        </button>
        <Action type="submit" class="primary" aria-busy={change.value?.state === "sent"}>
          Get a new code
        </Action>
      </div>
    </form>
  );
}
