import type { Listing } from "../messages.gen";
import { IconButton } from "./icons";
import { enterRoom, PlayButton } from "./room-card";
import { RoomRow } from "./room-row";

/** The rooms of one game that are always there. */
export function StandingRooms({ rooms, title }: { rooms: Listing[]; title: string }) {
  return (
    <ul class="room-rows" aria-label={`Rooms of ${title}`}>
      {rooms.map((room) => (
        <RoomRow key={room.id} room={room} detail={!room.players && "Be the first"}>
          <IconButton
            icon="eye"
            label={`Watch ${room.name}`}
            onClick={() => enterRoom(room, true)}
          />
          <PlayButton room={room} />
        </RoomRow>
      ))}
    </ul>
  );
}
