import { useSignal } from "@preact/signals";
import { downloadOwnData } from "../files";
import { Action } from "./action";

/** The part of the account dialog that gives a player all that is stored of them. */
export function YourData() {
  const busy = useSignal(false);
  const problem = useSignal("");
  async function download() {
    if (busy.value) return;
    busy.value = true;
    problem.value = await downloadOwnData();
    busy.value = false;
  }
  return (
    <section class="profile-section your-data">
      <h3>Your data</h3>
      <p>One file, with your matches, ratings, friends, messages and rooms.</p>
      <Action aria-busy={busy.value} onClick={download}>
        Download my data
      </Action>
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
    </section>
  );
}
