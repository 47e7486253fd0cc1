/** Who is playing in this tab, and how the server comes to know it. */

import { signal } from "@preact/signals";
import { connection, listen } from "./connection";
import { dropGuest } from "./guests";
import {
  adoptKey,
  currentKey,
  dropKey,
  pickKey,
  recallSpareKey,
  renewSpareKey,
  SERVER,
} from "./keys";
import { keepLoggedIn } from "./library/login";
import type { Proof } from "./library/proof";
import type { Goodbye, Welcome } from "./messages.gen";
import { suggestName } from "./names";
import { notify } from "./notices";
import { Stored } from "./stored";
import { checkVersion, reloadOnce } from "./upgrade";

type Attempt = Proof & { password: string };

const { connect, hangUp } = connection;
const token = new Stored("sessionStorage", `token${SERVER}`);

export const phase = signal<"naming" | "checking-name" | "known" | "replaced" | "removed">(
  "naming",
);
/** What the operator who removed the player had to say. */
export const removal = signal("");
export const me = signal<Welcome | null>(null);
export const chosenName = signal(suggestName());
export const nameProblem = signal("");
/** The password or the recovery code that is being tried. */
export const attempt = signal<Attempt | null>(null);
export const loginProblem = signal("");

let afterWelcome: (() => void) | null = null;
/** No guest is made until it has ended, for they would take the place of the spare key's owner. */
let recalling = Promise.resolve();

export function startLogin(): void {
  if (pickKey()) {
    logInAgain();
    return;
  }
  recalling = recallSpareKey().then((key) => {
    if (key && !currentKey() && !attempt.value) playAs(key);
  });
}

/** Changes to the player whose key that is. */
export function playAs(key: string): void {
  adoptKey(key);
  token.value = "";
  me.value = null;
  phase.value = "known";
  connect();
}

export function logInAgain(): void {
  // The other tab may have ended the key, so a replaced one waits to be welcomed.
  if (phase.value !== "replaced") phase.value = currentKey() ? "known" : "checking-name";
  connect();
}

/** If it fails, whoever was playing in this tab carries on. */
export function logIn(proof: Attempt): void {
  if (attempt.value) return;
  loginProblem.value = "";
  attempt.value = proof;
  connect();
}

/** Whether the key and the token are void by the player's own wish. */
export function endsLogin({ reason }: Goodbye): boolean {
  return reason === "logged_out" || reason === "deleted";
}

/** Does `action` now, or for a newcomer as soon as their chosen name is accepted. */
export function asPlayer(action: () => void): void {
  if (phase.value === "known") {
    action();
    return;
  }
  afterWelcome = action;
  // A second hello would find the name taken by the first.
  if (phase.value === "checking-name") return;
  nameProblem.value = "";
  phase.value = "checking-name";
  recalling.then(() => phase.value === "checking-name" && connect());
}

export function askForName(problem = ""): void {
  hangUp();
  token.value = "";
  me.value = null;
  if (!problem) chosenName.value = suggestName();
  nameProblem.value = problem;
  phase.value = "naming";
}

function proof(): Proof | null {
  if (attempt.value) return attempt.value;
  return phase.value === "checking-name" ? { name: chosenName.value.trim() } : null;
}

function welcomed(welcome: Welcome): void {
  adoptKey(welcome.key || currentKey(), welcome.key !== "" && phase.value === "known");
  renewSpareKey();
  attempt.value = null;
  checkVersion();
  me.value = welcome;
  phase.value = "known";
  // Once every listener has heard the welcome.
  if (afterWelcome) queueMicrotask(afterWelcome);
  afterWelcome = null;
}

function failLogin(problem: string): void {
  attempt.value = null;
  loginProblem.value = problem;
  if (phase.value === "known") connect();
}

function forget(why: string): void {
  dropGuest();
  dropKey();
  notify(why);
  askForName();
}

function dismissed(goodbye: Goodbye): void {
  const { reason, detail } = goodbye;
  if (reason === "version") {
    if (!reloadOnce()) connection.retry(detail);
  } else if (attempt.value) {
    failLogin(detail);
  } else if (endsLogin(goodbye)) {
    forget(detail);
  } else if (reason === "bad_key") {
    forget("This server no longer knows you. Log in, or pick a name to play again.");
  } else if (reason === "replaced") {
    phase.value = "replaced";
  } else if (reason === "kicked" || reason === "banned") {
    removal.value = detail;
    phase.value = "removed";
  } else {
    askForName(detail);
  }
}

keepLoggedIn(connection, { token, key: currentKey, proof, welcomed, dismissed });

listen((event) => {
  if (event.type === "Renamed" && me.value) me.value = { ...me.value, name: event.name };
});
