import { useSignal } from "@preact/signals";
import { downloadOwnData } from "../files";
import { AccountRow } from "./account-row";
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
    <section>
      <AccountRow title="Your data" help="All of it, in one file.">
        <Action aria-label="Download my data" aria-busy={busy.value} onClick={download}>
          Download
        </Action>
      </AccountRow>
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
    </section>
  );
}
