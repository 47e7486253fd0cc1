import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { browseBuilt, builtRooms } from "../built";
import { online, send } from "../connection";
import { buildableGames, titleOf } from "../directory";
import { me } from "../login";
import type { BuiltRoom } from "../messages.gen";
import { Action } from "./action";
import { BuildButton } from "./build-room";
import { ENTRIES } from "./entry-field";
import { Icon } from "./icons";
import { Modal } from "./modal";
import { Pager } from "./pager";
import { RoomFlag } from "./report-dialog";
import { enterRoom } from "./room-card";
import { RoomRow } from "./room-row";

const REFRESH_MS = 30_000;

export function BuiltRoomLists() {
  const connected = online.value;
  useEffect(() => {
    if (!connected) return;
    browseBuilt();
    const timer = setInterval(() => document.hidden || browseBuilt(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [connected]);
  const listed = builtRooms.value;
  const builders = buildableGames.value.map((game, _, all) => (
    <BuildButton key={game.name} game={game} icon="hammer">
      Build a {all.length > 1 && game.title} room
    </BuildButton>
  ));
  return (
    <section class="lobby-built" aria-labelledby="built-heading">
      <header>
        <h2 id="built-heading">Built by players</h2>
        {builders}
      </header>
      <List title="Your rooms" rooms={listed?.own}>
        None yet. Build one, and make up a game of your own.
      </List>
      {!!listed?.shared.length && <List title="Shared with you" rooms={listed.shared} />}
      <List
        title="Open to everyone"
        rooms={listed?.others}
        pager={listed && <Pager {...listed} onTurn={browseBuilt} />}
      >
        No other player has a room to show yet.
      </List>
    </section>
  );
}

interface ListProps {
  title: string;
  rooms: BuiltRoom[] | undefined;
  pager?: ComponentChildren;
  /** What an empty list says. */
  children?: string;
}

function List({ title, rooms, pager, children }: ListProps) {
  return (
    <section class="panel" aria-label={title}>
      <h3>{title}</h3>
      {rooms?.length === 0 && <p>{children}</p>}
      <ul class="room-rows">
        {rooms?.map((room) => (
          <Row key={room.id} room={room} />
        ))}
      </ul>
      {pager}
    </section>
  );
}

function Row({ room }: { room: BuiltRoom }) {
  const own = room.owner === me.value?.name;
  const { icon, title } = ENTRIES[room.entry];
  const detail = (
    <span>
      {buildableGames.value.length > 1 && `${titleOf(room.game)} · `}
      {own ? <Icon name={icon} /> : "by "}
      <bdi>{own ? title : room.owner}</bdi>
    </span>
  );
  return (
    <RoomRow room={room} detail={detail}>
      {own ? (
        <Delete room={room} />
      ) : (
        <RoomFlag room={room.id} roomKey="" title={room.name} owner={room.owner} />
      )}
      <Action aria-label={`Enter ${room.name}`} onClick={() => enterRoom(room, false)}>
        Enter
      </Action>
    </RoomRow>
  );
}

function Delete({ room }: { room: BuiltRoom }) {
  const asking = useSignal(false);
  const close = () => (asking.value = false);
  function demolish() {
    send({ type: "Demolish", room: room.id });
    close();
  }
  return (
    <>
      <Action
        icon="bin"
        class="quiet icon-only"
        title="Delete"
        aria-label={`Delete ${room.name}`}
        onClick={() => (asking.value = true)}
      />
      {asking.value && (
        <Modal title="Delete this room?" onClose={close}>
          <p>
            <bdi>{room.name}</bdi> and all that is in it will be gone for good. To keep a copy,
            export it from its settings first.
          </p>
          <div class="dialog-choices">
            <Action class="danger" onClick={demolish}>
              Delete for good
            </Action>
            <button type="button" class="primary" onClick={close} autofocus>
              Keep it
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}
