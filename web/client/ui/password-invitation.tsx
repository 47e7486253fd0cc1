/** Invites a guest who has something to lose to add a password. */

import { useState } from "preact/hooks";
import { listen } from "../connection";
import { currentGuest, noteGuest } from "../guests";
import { me, phase } from "../login";
import { showAccount } from "./account-dialog";
import { Action } from "./action";
import { IconButton } from "./icons";

const QUIET_MS = 30 * 86_400_000;

export function PasswordInvitation() {
  const guest = currentGuest();
  const due = guest?.inviteAt !== undefined && guest.inviteAt <= Date.now();
  // It comes only with the lobby, so that it moves no button under a thumb.
  const [invited] = useState(due && guest.key);
  if (phase.value !== "known" || !due || invited !== guest.key) return null;
  return (
    <section class="panel password-invitation" aria-label="Keep what you have">
      <p>
        <strong>Keep what you have.</strong> If this browser forgets you, your ratings, friends and
        rooms are lost.
      </p>
      <Action icon="lock" onClick={showAccount}>
        Add a password
      </Action>
      <IconButton
        icon="close"
        label="Remind me in a month"
        onClick={() => noteGuest(guest.name, { inviteAt: Date.now() + QUIET_MS })}
      />
    </section>
  );
}

listen((event) => {
  const toLose =
    (event.type === "Finished" && event.ratings.some(({ name }) => name === me.value?.name)) ||
    (event.type === "Friends" && event.friends.length > 0) ||
    (event.type === "Deed" && event.yours) ||
    (event.type === "BuiltRooms" && event.own.length > 0);
  const guest = toLose && currentGuest();
  if (guest && guest.inviteAt === undefined) noteGuest(guest.name, { inviteAt: 0 });
});
