import { useSignal } from "@preact/signals";
import { addressOf, pathOf } from "../address";
import type { Entered } from "../messages.gen";
import { notify } from "../notices";
import { Icon } from "./icons";
import { Modal } from "./modal";

export function Invite({ room }: { room: Entered }) {
  const byHand = useSignal(false);
  const link = location.origin + pathOf({ ...addressOf(room), spectate: false });

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      notify("Invite link copied. Send it to a friend.");
    } catch {
      // A page served over plain HTTP, as on a home network, has no clipboard.
      byHand.value = true;
    }
  }

  return (
    <>
      <button
        type="button"
        class="quiet invite-button"
        aria-label="Copy invite link"
        onClick={copy}
      >
        <Icon name="link" />
        <span>Invite</span>
      </button>
      {byHand.value && (
        <Modal title="Send this link to a friend" onClose={() => (byHand.value = false)}>
          <input
            aria-label="Link to this room"
            value={link}
            onFocus={(event) => event.currentTarget.select()}
            readOnly
            autofocus
          />
        </Modal>
      )}
    </>
  );
}
