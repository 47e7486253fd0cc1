/** The choices of how the cursor behaves. */

import { advancing, skipping } from "../input/settings";
import type { Solver } from "../input/solver";

export function Settings({ solver }: { solver: Solver }) {
  return (
    <fieldset class="fencing-settings">
      <legend>Settings</legend>
      <label>
        <input
          type="checkbox"
          checked={skipping.on.value}
          onChange={({ currentTarget }) => solver.setSkipping(currentTarget.checked)}
        />
        <span>
          Skip filled squares
          <small>Turn it off if you like to type whole words.</small>
        </span>
      </label>
      <label>
        <input
          type="checkbox"
          checked={advancing.on.value}
          onChange={({ currentTarget }) => advancing.set(currentTarget.checked)}
        />
        Go on to the next clue when a word is solved
      </label>
    </fieldset>
  );
}
