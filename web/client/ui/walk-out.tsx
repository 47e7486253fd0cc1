import { confirmWalkOut, walkOut } from "../stakes";
import { Modal } from "./modal";

function stay(): void {
  walkOut.value = null;
}

export function WalkOutDialog() {
  if (!walkOut.value) return null;
  return (
    <Modal title="Leave the match?" onClose={stay}>
      <p>Walking out of a rated match counts as a loss, even if your team goes on to win.</p>
      <p>
        If your whole side leaves in the first moments and is not behind, the match is aborted
        instead. Whoever does that often has to wait to play again.
      </p>
      <div class="dialog-choices">
        <button type="button" class="danger" onClick={confirmWalkOut}>
          Leave the match
        </button>
        <button type="button" class="primary" onClick={stay} autofocus>
          Keep playing
        </button>
      </div>
    </Modal>
  );
}
