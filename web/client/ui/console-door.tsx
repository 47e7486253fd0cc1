/** The page at /admin until a role is confirmed. Only then is the console itself fetched. */

import { signal } from "@preact/signals";
import { render } from "preact";
import { adoptKey, currentKey, pickKey, recallSpareKey } from "../keys";
import { command, type Officer, type Refusal } from "../privileged";
import { ROOT } from "../root";
import { loadStyles } from "../stylesheet";
import { Solo } from "./solo";
import { submitting, TextField } from "./text-field";

const problem = signal("");
const busy = signal(false);

export async function showConsoleDoor(): Promise<void> {
  const key = pickKey() ? currentKey() : await recallSpareKey();
  if (!key || !(await attempt(() => enter(key)))) render(<ConsoleLogin />, document.body);
}

async function attempt(work: () => Promise<void>): Promise<boolean> {
  busy.value = true;
  problem.value = "";
  await work().catch((refusal: Refusal) => (problem.value = refusal.message));
  busy.value = false;
  return !problem.value;
}

async function logIn(name: string, password: string): Promise<void> {
  const { key } = await command<{ key: string }>("", "login", { name, password });
  adoptKey(key);
  await enter(key);
}

async function enter(key: string): Promise<void> {
  const officer = { ...(await command<Officer>(key, "me")), key };
  const [module] = await Promise.all([import(`${ROOT}static/admin.js`), loadStyles("admin")]);
  render(null, document.body);
  module.showConsole(officer);
}

function ConsoleLogin() {
  return (
    <Solo title="Console">
      <p>For this server’s moderators and admins.</p>
      <form
        class="account-form console-login"
        onSubmit={submitting((field) => {
          if (!busy.value) attempt(() => logIn(field("name").trim(), field("password")));
        })}
      >
        <TextField label="Name" name="name" autocomplete="username" maxLength={100} />
        <TextField
          label="Password"
          name="password"
          type="password"
          autocomplete="current-password"
        />
        <p class="form-problem" role="alert">
          {problem.value}
        </p>
        <button type="submit" class="primary" aria-busy={busy.value}>
          Log in
        </button>
      </form>
      <a class="console-exit" href={ROOT}>
        Back to the lobby
      </a>
    </Solo>
  );
}
