/** What hangs on the match that is under way. */

import { useSignal } from "@preact/signals";
import { go } from "../navigation";
import { notify } from "../notices";
import type { Visit } from "../visit";
import { IconButton } from "./icons";
import { Modal } from "./modal";

/** It sits under the room's title, so that the game loses no height. A tap shows what is cut off. */
export function StakesLine({ visit }: { visit: Visit }) {
  const stakes = visit.match.value;
  if (stakes?.type !== "Stakes") return null;
  const verdict = stakes.rated ? "Rated" : "Unrated";
  const detail = stakes.rated && visit.room.seat ? "leaving is a loss" : stakes.detail;
  const rest = detail && `: ${detail}`;
  return (
    <button
      type="button"
      class="quiet match-stakes"
      data-rated={stakes.rated}
      onClick={() => notify(verdict + rest)}
    >
      <strong>{verdict}</strong>
      {rest}
    </button>
  );
}

export function LeaveButton({ visit }: { visit: Visit }) {
  const asking = useSignal(false);
  const costly = visit.rated && visit.room.seat !== 0;
  const ask = () => (asking.value = true);
  const stay = () => (asking.value = false);
  return (
    <>
      <IconButton
        icon="back"
        label="Back to the lobby"
        onClick={() => (costly ? ask() : go(null))}
      />
      {asking.value && costly && (
        <Modal title="Leave this match?" onClose={stay}>
          <p>It is rated, so leaving now counts as a loss.</p>
          <div class="match-leaving">
            <button type="button" class="primary" onClick={stay} autofocus>
              Keep playing
            </button>
            <button type="button" onClick={() => go(null)}>
              Leave and lose
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}
