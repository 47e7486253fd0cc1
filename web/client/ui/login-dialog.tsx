import { signal } from "@preact/signals";
import { changeAccount } from "../account";
import { listen } from "../connection";
import { attempt, logIn, loginProblem, me } from "../login";
import { showRecoveryCode } from "./account-dialog";
import { Modal } from "./modal";
import { NewPassword } from "./password-fields";
import { submitting, TextField } from "./text-field";

const shown = signal<"password" | "code" | null>(null);

/** The password that a recovery code is setting, with which its successor is asked for. */
let newPassword = "";

function show(view: typeof shown.value): void {
  loginProblem.value = newPassword = "";
  shown.value = view;
}

export function showLogin(): void {
  show("password");
}

export function LoginDialog() {
  if (!shown.value) return null;
  const recovering = shown.value === "code";
  return (
    <Modal
      key={shown.value}
      title={recovering ? "Recover your account" : "Log in"}
      onClose={() => show(null)}
    >
      {recovering ? <ByCode /> : <ByPassword />}
    </Modal>
  );
}

function ByPassword() {
  return (
    <form
      class="account-form"
      onSubmit={submitting((field) =>
        logIn({ name: field("name").trim(), password: field("password") }),
      )}
    >
      {me.value && (
        <p>
          <bdi>{me.value.name}</bdi> has no password, and stays in this browser. You can switch back
          under Account.
        </p>
      )}
      <TextField label="Name" name="name" autocomplete="username" maxLength={100} autofocus />
      <TextField label="Password" name="password" type="password" autocomplete="current-password" />
      <Submit action="Log in" />
      <button type="button" class="text-link" onClick={() => show("code")}>
        Forgot your password?
      </button>
    </form>
  );
}

function ByCode() {
  return (
    <form
      class="account-form"
      onSubmit={submitting((field) => {
        newPassword = field("new");
        logIn({ key: `recovery.${field("code")}`, password: newPassword });
      })}
    >
      <p>
        Give the code that came with your password. Without it, only whoever runs this server can
        let you in.
      </p>
      <TextField
        label="Recovery code"
        name="code"
        autocomplete="off"
        autocapitalize="characters"
        placeholder="XXXX-XXXX-XXXX-XXXX-XXXX"
        autofocus
      />
      <NewPassword />
      <Submit action="Set password and log in" />
      <button type="button" class="text-link" onClick={showLogin}>
        Back to logging in
      </button>
    </form>
  );
}

function Submit({ action }: { action: string }) {
  return (
    <>
      <p class="form-problem" role="alert">
        {loginProblem.value}
      </p>
      <button type="submit" class="primary" aria-busy={attempt.value !== null}>
        {action}
      </button>
    </>
  );
}

listen((event) => {
  // Only a new login is given a key.
  if (event.type !== "Welcome" || !event.key) return;
  if (newPassword) {
    showRecoveryCode();
    changeAccount({ type: "AskRecoveryCode", password: newPassword });
  }
  show(null);
});
