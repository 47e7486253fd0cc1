/** The player's friends, where they are, and the requests that wait. */

import { computed, effect, signal } from "@preact/signals";
import { listen, send } from "./connection";
import { me } from "./login";
import type { Contact, Friends } from "./messages.gen";
import { notify } from "./notices";

const player = computed(() => me.value?.player);

export const circle = signal<Friends | null>(null);

export function friendNamed(name: string): Contact | undefined {
  return circle.value?.friends.find((friend) => friend.name === name);
}

/** Asks, or accepts. */
export function addFriend(name: string): void {
  send({ type: "AddFriend", name });
}

/** Parts, declines, or takes a request back. */
export function removeFriend(name: string): void {
  send({ type: "RemoveFriend", name });
}

/** They may have come while the player was away, and on a phone the list is far down the page. */
function mentionRequests([first, ...others]: string[]): void {
  if (others.length) notify(`${others.length + 1} players would like to be your friends.`);
  else if (first) notify(`${first} would like to be your friend.`);
}

listen((event) => {
  if (event.type === "Welcome") send({ type: "BrowseFriends" });
  if (event.type === "Friends") {
    if (!circle.value) mentionRequests(event.asking);
    circle.value = event;
  }
  if (event.type === "FriendMoved" && circle.value) {
    const moved = event.friend;
    const friends = circle.value.friends.map((old) => (old.player === moved.player ? moved : old));
    circle.value = { ...circle.value, friends };
  }
});

effect(() => {
  player.value;
  circle.value = null;
});
