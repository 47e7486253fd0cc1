import { titleOf } from "../directory";
import { asPlayer } from "../login";
import type { Listing } from "../messages.gen";
import { go } from "../navigation";
import { Cover } from "./cover";
import { Icon } from "./icons";
import { plural } from "./plural";

export function enterRoom(room: Listing, spectate: boolean): void {
  asPlayer(() => go({ room: room.id, key: "", spectate }));
}

export function RoomCard({ room }: { room: Listing }) {
  const full = room.players >= room.capacity;
  const distinct = room.standing || room.name.endsWith(` ${room.id}`);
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
        {!room.reserved && (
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
        )}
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
