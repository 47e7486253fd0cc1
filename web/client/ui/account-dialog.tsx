import { effect, signal } from "@preact/signals";
import { blocked, change, changeAccount, hasPassword, setBlocked } from "../account";
import { listen } from "../connection";
import { me, phase } from "../login";
import { afterWarning } from "../stakes";
import { AccountRow } from "./account-row";
import { Action } from "./action";
import { Face } from "./face";
import { showLogin } from "./login-dialog";
import { Modal } from "./modal";
import { OtherGuests } from "./other-guests";
import { CurrentPassword, NewPassword } from "./password-fields";
import { NewRecoveryCode, RecoveryCodeForm } from "./recovery-code";
import { RenameForm } from "./rename-form";
import { submitting } from "./text-field";
import { TicketSection } from "./ticket";
import { YourData } from "./your-data";

const TITLES = {
  settings: "Your account",
  name: "Change your name",
  password: "Change your password",
  recovery: "Your recovery code",
  code: "Your recovery code",
  deletion: "Delete your account?",
};

const shown = signal<keyof typeof TITLES | null>(null);

function show(view: typeof shown.value): void {
  change.value = null;
  shown.value = view;
}

export function showAccount(): void {
  show("settings");
}

export function showRecoveryCode(): void {
  show("recovery");
}

export function AccountDialog() {
  if (!shown.value) return null;
  return (
    <Modal key={shown.value} title={TITLES[shown.value]} onClose={() => show(null)}>
      {shown.value === "name" && <RenameForm onDone={showAccount} />}
      {shown.value === "password" && <PasswordForm />}
      {shown.value === "recovery" && <RecoveryCodeForm onDone={showAccount} />}
      {shown.value === "code" && <RecoveryCodeForm onDone={() => show(null)} />}
      {shown.value === "deletion" && <Deletion />}
      {shown.value === "settings" && (
        <>
          <OwnName />
          {hasPassword.value ? <Secrets /> : <PasswordForm />}
          <TicketSection />
          <YourData />
          <Blocks />
          <Exits />
          <OtherGuests onChoose={() => show(null)} />
        </>
      )}
    </Modal>
  );
}

function OwnName() {
  const name = me.value?.name ?? "";
  return (
    <div class="account-row account-name">
      <Face name={name} />
      <bdi>{name}</bdi>
      <Action onClick={() => show("name")}>Change name</Action>
    </div>
  );
}

function Secrets() {
  if (change.value?.code) {
    return (
      <div class="account-form">
        <p class="form-success" role="alert">
          Your password is saved.
        </p>
        <NewRecoveryCode />
      </div>
    );
  }
  return (
    <>
      <AccountRow title="Password" help="Logs you in on any device.">
        <Action aria-label="Change password" onClick={() => show("password")}>
          Change
        </Action>
      </AccountRow>
      <AccountRow title="Recovery code" help="For a forgotten password.">
        <Action onClick={showRecoveryCode}>Get a new code</Action>
      </AccountRow>
    </>
  );
}

export function PasswordForm() {
  return (
    <form
      class="account-form"
      onSubmit={submitting((field) =>
        changeAccount({ type: "SetPassword", old: field("old"), new: field("new") }),
      )}
    >
      <p>
        {hasPassword.value
          ? "Changing your password logs out your other devices."
          : "Only this browser knows you. With a password, your name, ratings and matches follow you to any device."}
      </p>
      {/* For password managers. */}
      <input autocomplete="username" value={me.value?.name} readOnly hidden />
      {hasPassword.value && <CurrentPassword />}
      <NewPassword />
      <p class="form-problem" role="alert">
        {change.value?.problem}
      </p>
      <div class="dialog-choices">
        {hasPassword.value && (
          <button type="button" onClick={showAccount}>
            Back
          </button>
        )}
        <Action type="submit" class="primary" aria-busy={change.value?.state === "sent"}>
          {hasPassword.value ? "Change password" : "Add password"}
        </Action>
      </div>
    </form>
  );
}

function Blocks() {
  if (!blocked.value.length) return null;
  return (
    <section class="profile-section blocked-list">
      <h3>Blocked players</h3>
      <ul>
        {blocked.value.map((name) => (
          <li key={name}>
            <Face name={name} />
            <bdi>{name}</bdi>
            <Action
              class="quiet"
              aria-label={`Unblock ${name}`}
              onClick={() => setBlocked(name, false)}
            >
              Unblock
            </Action>
          </li>
        ))}
      </ul>
    </section>
  );
}

function logOut(everywhere: boolean): void {
  afterWarning(() => changeAccount({ type: "LogOut", everywhere }));
}

function switchPlayer(): void {
  show(null);
  afterWarning(showLogin);
}

function Exits() {
  return (
    <footer class="account-exits">
      {hasPassword.value ? (
        <>
          <Action onClick={() => logOut(false)}>Log out</Action>
          <Action onClick={() => logOut(true)}>Log out everywhere</Action>
        </>
      ) : (
        <Action onClick={switchPlayer}>Log in as someone else</Action>
      )}
      <Action class="quiet danger" onClick={() => show("deletion")}>
        Delete account
      </Action>
    </footer>
  );
}

function Deletion() {
  return (
    <form
      class="account-form"
      onSubmit={submitting((field) =>
        changeAccount({ type: "DeleteAccount", password: field("old") }),
      )}
    >
      <p>
        <bdi>{me.value?.name}</bdi> goes for good, with all your ratings, achievements, friends,
        messages and built rooms. This cannot be undone.
      </p>
      {hasPassword.value && <CurrentPassword />}
      <p class="form-problem" role="alert">
        {change.value?.problem}
      </p>
      <div class="dialog-choices">
        <button type="button" onClick={showAccount}>
          Keep my account
        </button>
        <Action type="submit" class="danger" aria-busy={change.value?.state === "sent"}>
          Delete for good
        </Action>
      </div>
    </form>
  );
}

listen((event) => {
  if (event.type === "Renamed" && shown.value === "name") showAccount();
  // The old code has ended, so the new one is shown even if the dialog was closed meanwhile.
  if (event.type === "RecoveryCode") {
    shown.value = shown.value === "password" ? "settings" : (shown.value ?? "code");
  }
  if (event.type === "Entered" && event.arranged) show(null);
});

effect(() => {
  if (phase.value !== "known") shown.value = null;
});
