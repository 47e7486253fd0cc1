import { listen } from "../connection";
import { me } from "../login";
import type { Consequence } from "../messages.gen";
import { notify } from "../notices";
import { confirmWalkOut, endMatch, inFixture, prospects, walkOut } from "../stakes";
import { Action } from "./action";
import { ABORT_COST, DesertionClock, rivalsHaveLeft } from "./match-exits";
import { Modal } from "./modal";

const STARTING = "Your match is just starting, and the others are waiting for you.";

const MEANINGS: Record<Consequence, string> = {
  nothing: "You have nothing more to lose in this match.",
  abort: `Leaving now aborts the match, and no rating changes. ${ABORT_COST}`,
  loss: "Leaving now counts as a loss, even if your team goes on to win.",
  win: "The win is yours, and you take it with you.",
};

const IN_FIXTURE: Partial<Record<Consequence, string>> = {
  nothing:
    "A bot takes your seat until you come back. If all your team's players leave, it loses the match.",
  loss: "Leaving now loses this tournament match.",
};

function stay(): void {
  walkOut.value = null;
}

export function WalkOutDialog() {
  if (!walkOut.value) return null;
  const { leaving = "nothing", concession, desertion, at = 0 } = prospects.value ?? {};
  const won = leaving === "win";
  const withTeam = leaving === "loss" && concession === "abort";
  return (
    <Modal title={desertion ? rivalsHaveLeft(desertion) : "Leave the match?"} onClose={stay}>
      <p>
        {withTeam
          ? "Leaving now counts as a loss, unless your whole team leaves at once. You can abort the match together instead."
          : (inFixture.value && IN_FIXTURE[leaving]) ||
            (prospects.value ? MEANINGS[leaving] : STARTING)}
      </p>
      {desertion && desertion.seconds > 0 && (
        <p>
          <DesertionClock {...desertion} at={at} />
        </p>
      )}
      <div class="dialog-choices">
        {won ? (
          // The match ends, and then what was held back goes ahead.
          <Action class="primary" onClick={() => endMatch("ClaimWin")}>
            Claim the win
          </Action>
        ) : (
          <button type="button" class="danger" onClick={confirmWalkOut}>
            Leave the match
          </button>
        )}
        <button type="button" class={won ? undefined : "primary"} onClick={stay} autofocus>
          Keep playing
        </button>
      </div>
    </Modal>
  );
}

// Whoever is on their way out does not stay to see the result.
listen((event) => {
  if (event.type !== "Finished" || !walkOut.value) return;
  const own = event.ratings.find(({ name }) => name === me.value?.name);
  if (!own) return;
  const change = `${own.change < 0 ? "−" : "+"}${Math.abs(own.change)}`;
  notify(`The match is over. Your rating is ${own.rating} (${change}).`);
});
