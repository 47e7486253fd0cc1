/** The lobby's list of friends, and the way to join one. */

import { useSignal } from "@preact/signals";
import { titleOf } from "../directory";
import { addFriend, circle, removeFriend } from "../friends";
import type { Contact, FriendRoom, Friends } from "../messages.gen";
import { address } from "../navigation";
import { Action } from "./action";
import { PlayerButton } from "./player-button";
import { FoundPlayers, SearchField } from "./player-search";
import { PresenceMark } from "./presence-mark";
import { enterRoom } from "./room-card";

export function FriendsPanel() {
  const query = useSignal("");
  const start = query.value.trim();
  return (
    <section class="panel side-panel friends-panel" aria-labelledby="friends-heading">
      <h2 id="friends-heading">Friends</h2>
      <SearchField query={query} />
      {start ? <FoundPlayers start={start} /> : circle.value && <Lists {...circle.value} />}
    </section>
  );
}

function Lists({ friends, asking, asked }: Friends) {
  if (!(friends.length || asking.length || asked.length)) {
    return <p>Open a player's profile to add them.</p>;
  }
  const hereFirst = friends.toSorted((a, b) => Number(b.online) - Number(a.online));
  return (
    <ul>
      {asking.map((name) => (
        <Asking key={`asking ${name}`} name={name} />
      ))}
      {hereFirst.map((friend) => (
        <Friend key={friend.player} {...friend} />
      ))}
      {asked.map((name) => (
        <li key={`asked ${name}`}>
          <PlayerButton name={name} />
          <small>Asked</small>
        </li>
      ))}
    </ul>
  );
}

function Asking({ name }: { name: string }) {
  return (
    <li class="two-lines asking">
      <PlayerButton name={name} />
      <small>wants to be friends</small>
      <footer>
        <Action class="primary" aria-label={`Accept ${name}`} onClick={() => addFriend(name)}>
          Accept
        </Action>
        <Action aria-label={`Decline ${name}`} onClick={() => removeFriend(name)}>
          Decline
        </Action>
      </footer>
    </li>
  );
}

function Friend({ name, online, room }: Contact) {
  return (
    <li class="two-lines">
      <PlayerButton name={name} />
      <small>
        <PresenceMark online={online}>{room && describeRoom(room)}</PresenceMark>
      </small>
      {room && <JoinButton name={name} room={room} />}
    </li>
  );
}

export function describeRoom({ game, name }: FriendRoom): string {
  const title = titleOf(game);
  return name.startsWith(title) ? `In ${title}` : `In ${title}: ${name}`;
}

interface JoinProps {
  name: string;
  room: FriendRoom;
  onDone?: () => void;
}

export function JoinButton({ name, room, onDone }: JoinProps) {
  if (address.value?.room === room.id) return null;
  const verb = room.free_seat ? "Join" : "Watch";
  function join() {
    onDone?.();
    enterRoom(room, !room.free_seat);
  }
  return (
    <Action icon={room.free_seat ? "play" : "eye"} aria-label={`${verb} ${name}`} onClick={join}>
      {verb}
    </Action>
  );
}
