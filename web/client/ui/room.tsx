import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { addressOf } from "../address";
import type { GameLink } from "../game-link";
import { go } from "../navigation";
import type { Visit } from "../visit";
import { ChatBar, ChatLog } from "./chat";
import { Icon, IconButton } from "./icons";
import { Invite } from "./invite";
import { PlayerControls } from "./player-controls";
import { RosterList } from "./roster";
import { Waiting } from "./waiting";

export function Room({ visit }: { visit: Visit }) {
  const drawerOpen = useSignal(false);
  const linesSeen = useSignal(0);
  const unread = drawerOpen.value ? 0 : visit.linesHeard.value - linesSeen.value;
  const { room } = visit;

  function toggleDrawer() {
    drawerOpen.value = !drawerOpen.value;
    linesSeen.value = visit.linesHeard.value;
  }

  return (
    <div class="room-page">
      <header>
        <IconButton icon="back" label="Back to the lobby" onClick={() => go(null)} />
        <h1>{room.name}</h1>
        {room.key && (
          <span class="room-privacy">
            <Icon name="lock" />
            <span>Private</span>
          </span>
        )}
        {room.seat === 0 && (
          <button
            type="button"
            class="primary"
            onClick={() => go({ ...addressOf(room), spectate: false })}
          >
            Take a seat
          </button>
        )}
        <Invite room={room} />
        <PlayerControls />
      </header>
      <Stage key={room.seat} link={visit.link.value} />
      <aside id="room-drawer" class={drawerOpen.value ? "open" : undefined}>
        <RosterList
          roster={visit.roster.value}
          ownSeat={room.seat}
          replacement={visit.link.value.ownRoster.value}
        />
        <ChatLog visit={visit} />
      </aside>
      <footer>
        <IconButton
          icon={drawerOpen.value ? "close" : "speech"}
          label="Players and messages"
          aria-controls="room-drawer"
          aria-expanded={drawerOpen.value}
          onClick={toggleDrawer}
        >
          {unread > 0 && <span class="unread-count">{unread > 9 ? "9+" : unread}</span>}
        </IconButton>
        <ChatBar visit={visit} />
      </footer>
    </div>
  );
}

function Stage({ link }: { link: GameLink }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => link.mount(element.current as HTMLDivElement), [link]);
  return (
    <main class="room-stage">
      <div ref={element} />
      {link.state.value === "loading" && <Waiting>Loading the game</Waiting>}
      {link.state.value === "failed" && (
        <section class="panel" role="alert">
          <p>The game could not be loaded.</p>
          <button type="button" class="primary" onClick={() => location.reload()}>
            Reload
          </button>
        </section>
      )}
    </main>
  );
}
