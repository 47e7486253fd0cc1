import { titleOf } from "../directory";
import { asPlayer } from "../login";
import type { Listing } from "../messages.gen";
import { go } from "../navigation";
import { Cover } from "./cover";
import { Icon } from "./icons";
import { plural } from "./plural";

export function enterRoom(room: { id: number }, spectate: boolean): void {
  asPlayer(() => go({ room: room.id, key: "", spectate }));
}

export function PlayButton({ room }: { room: Listing }) {
  if (room.reserved) return null;
  const full = room.players >= room.capacity;
  return (
    <button
      type="button"
      class="primary"
      aria-label={`${full ? "No seat" : "Play"} in ${room.name}`}
      disabled={full}
      onClick={() => enterRoom(room, false)}
    >
      <Icon name="play" />
      {full ? "No seat" : "Play"}
    </button>
  );
}

export function RoomCard({ room }: { room: Listing }) {
  const distinct = room.name.endsWith(` ${room.id}`);
  return (
    <li class="panel room-card">
      <Cover game={room.game} />
      <span class="room-card-game">{titleOf(room.game)}</span>
      <h3>
        {room.name} {!distinct && <small>#{room.id}</small>}
      </h3>
      <p>
        <span class={room.players ? "lively" : undefined}>
          <Icon name="person" />
          {room.players ? plural(room.players, "person", "people") : "Be the first"}
        </span>
        {room.bots > 0 && (
          <span>
            <Icon name="bot" />
            {plural(room.bots, "bot")}
          </span>
        )}
      </p>
      <footer>
        <PlayButton room={room} />
        <button
          type="button"
          aria-label={`Watch ${room.name}`}
          onClick={() => enterRoom(room, true)}
        >
          <Icon name="eye" />
          {room.reserved ? "Watch the match" : "Watch"}
        </button>
      </footer>
    </li>
  );
}
