/** Hands the player a room's link, to send to a friend. */

import { signal } from "@preact/signals";
import { addressOf, pathOf } from "./address";
import type { Deed, Entered } from "./messages.gen";
import { notify } from "./notices";

/** A link that the player has to copy by hand, or empty. */
export const uncopiedLink = signal("");

export async function invite(room: Entered, deed: Deed | null): Promise<void> {
  const link = location.origin + pathOf({ ...addressOf(room), spectate: room.arranged });
  try {
    await navigator.clipboard.writeText(link);
    const closed = deed?.entry === "friends";
    notify(
      `Invite link copied. ${closed ? "It admits only the room's friends." : "Send it to a friend."}`,
    );
  } catch {
    // A page served over plain HTTP, as on a home network, has no clipboard.
    uncopiedLink.value = link;
  }
}
