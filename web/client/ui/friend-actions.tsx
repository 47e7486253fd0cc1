/** A profile's buttons for friendship. Parting is never where befriending was a moment before. */

import { addFriend, circle, friendNamed, removeFriend } from "../friends";
import { Action } from "./action";

export function BefriendButton({ name }: { name: string }) {
  const lists = circle.value;
  const settled = friendNamed(name) ? "Friends" : lists?.asked.includes(name) && "Request sent";
  const asking = lists?.asking.includes(name);
  return (
    <Action
      icon="person"
      class={asking ? "primary" : undefined}
      disabled={Boolean(settled)}
      onClick={() => addFriend(name)}
    >
      {settled || (asking ? "Accept friend" : "Add friend")}
    </Action>
  );
}

function wordsToPart(name: string): string {
  if (friendNamed(name)) return "Remove friend";
  if (circle.value?.asking.includes(name)) return "Decline request";
  return circle.value?.asked.includes(name) ? "Take back request" : "";
}

export function PartButton({ name }: { name: string }) {
  const words = wordsToPart(name);
  if (!words) return null;
  return (
    <Action class="quiet" onClick={() => removeFriend(name)}>
      {words}
    </Action>
  );
}
