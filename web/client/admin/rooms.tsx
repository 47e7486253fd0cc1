import type { Listing } from "../messages.gen";
import { ROOT } from "../root";
import { plural } from "../ui/plural";
import { type Action, ActionButton, tell } from "./action-dialog";
import { Loaded, Mark, Rows } from "./parts";
import { ask, titleOf, useAsked } from "./server";

const MOST_SHOWN = 200;

type Room = Listing & { spectators: number; private: boolean };

export function RoomsTab() {
  return (
    <>
      <h1>Rooms</h1>
      <p class="form-help">
        The busiest come first. Watching a private room goes in the audit log. Watching takes you
        out of any game that you have open.
      </p>
      <Loaded asked={useAsked<Room[]>("rooms")}>
        {(rooms) => (
          <>
            <Rows
              of={[...rooms].sort((a, b) => b.players - a.players).slice(0, MOST_SHOWN)}
              none="No room is open."
            >
              {(room) => <RoomRow room={room} />}
            </Rows>
            {rooms.length > MOST_SHOWN && <small>And {rooms.length - MOST_SHOWN} more.</small>}
          </>
        )}
      </Loaded>
    </>
  );
}

function RoomRow({ room }: { room: Room }) {
  const close: Action = {
    verb: "Close",
    object: room.name,
    grave: true,
    effect: "Everyone in it goes back to the lobby, and any match there ends with no result.",
    run: () => ask("close", { room: room.id }).then(() => "The room is closed."),
  };
  return (
    <>
      <div>
        <strong>
          <bdi>{room.name}</bdi> {room.private && <Mark>private</Mark>}
        </strong>
        <small>
          {titleOf(room.game)} · {plural(room.players, "player")}
          {room.spectators > 0 && ` · ${room.spectators} watching`}
        </small>
      </div>
      <WatchButton room={room.id} />
      <ActionButton action={close} />
    </>
  );
}

export function WatchButton({ room }: { room: number }) {
  const watch = () =>
    ask<string>("watch", { room }).then(
      (path) => location.assign(ROOT + path.slice(1)),
      (error: Error) => tell(error.message),
    );
  return (
    <button type="button" onClick={watch}>
      Watch
    </button>
  );
}
