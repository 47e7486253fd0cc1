import { signal } from "@preact/signals";
import { listen } from "../connection";
import { attempt, logIn, loginProblem, me } from "../login";
import { Modal } from "./modal";
import { submitting, TextField } from "./text-field";

const shown = signal(false);

export function showLogin(): void {
  loginProblem.value = "";
  shown.value = true;
}

export function LoginDialog() {
  if (!shown.value) return null;
  return (
    <Modal title="Log in" onClose={() => (shown.value = false)}>
      <form
        class="account-form"
        onSubmit={submitting((field) => logIn(field("name").trim(), field("password")))}
      >
        {me.value && (
          <p>
            <bdi>{me.value.name}</bdi> has no password, so logging in leaves that player behind for
            good.
          </p>
        )}
        <TextField label="Name" name="name" autocomplete="username" maxLength={100} autofocus />
        <TextField
          label="Password"
          name="password"
          type="password"
          autocomplete="current-password"
        />
        <p class="form-problem" role="alert">
          {loginProblem.value}
        </p>
        <button type="submit" class="primary" aria-busy={attempt.value !== null}>
          Log in
        </button>
      </form>
    </Modal>
  );
}

listen((event) => {
  // Only a new login is given a key.
  if (event.type === "Welcome" && event.key) shown.value = false;
});
