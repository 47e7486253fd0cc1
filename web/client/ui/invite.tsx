import { useEffect } from "preact/hooks";
import { uncopiedLink } from "../invitation";
import { Icon } from "./icons";
import { Modal } from "./modal";

function close() {
  uncopiedLink.value = "";
}

export function Invite({ onClick }: { onClick: () => void }) {
  useEffect(() => close, []);
  return (
    <>
      <button
        type="button"
        class="quiet invite-button"
        aria-label="Copy invite link"
        onClick={onClick}
      >
        <Icon name="link" />
        <span>Invite</span>
      </button>
      {uncopiedLink.value && (
        <Modal title="Send this link to a friend" onClose={close}>
          <input
            aria-label="Link to this room"
            value={uncopiedLink.value}
            onFocus={(event) => event.currentTarget.select()}
            readOnly
            autofocus
          />
        </Modal>
      )}
    </>
  );
}
