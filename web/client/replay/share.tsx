import { notify } from "../notices";
import { Icon } from "../ui/icons";

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    notify("Link copied. Anyone who has it can watch.");
  } catch {
    // A page served over plain HTTP has no clipboard.
    notify("Copy this page's address. Anyone who has it can watch.");
  }
}

export function Share() {
  return (
    <button type="button" class="quiet invite-button" aria-label="Copy link" onClick={copyLink}>
      <Icon name="link" />
      <span>Copy link</span>
    </button>
  );
}
