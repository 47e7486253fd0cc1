import { useSignal } from "@preact/signals";
import { addressOf } from "../address";
import { gameNamed } from "../directory";
import { go } from "../navigation";
import { tournamentOf } from "../tournament/address";
import type { Visit } from "../visit";
import { BuildButton } from "./build-room";
import { ChatBar, ChatLog } from "./chat";
import { Icon, IconButton } from "./icons";
import { Invite } from "./invite";
import { ConcedeButton, MatchAlerts } from "./match-exits";
import { StakesLine } from "./match-stakes";
import { MatchStrip } from "./match-strip";
import { LobbyOutage } from "./overlays";
import { PlayerControls } from "./player-controls";
import { PutOut } from "./put-out";
import { RoomFlag } from "./report-dialog";
import { RoomSettings } from "./room-settings";
import { RosterList } from "./roster";
import { RoomName } from "./sides";
import { Stage } from "./stage";
import { Unread } from "./unread";

export function Room({ visit }: { visit: Visit }) {
  const drawerOpen = useSignal(false);
  const linesSeen = useSignal(0);
  const unread = drawerOpen.value ? 0 : visit.linesHeard.value - linesSeen.value;
  const { room, deed } = visit;
  const game = gameNamed(room.game);
  const tournament = tournamentOf(room.room);
  const company = visit.link.value.company.value;

  function toggleDrawer() {
    drawerOpen.value = !drawerOpen.value;
    linesSeen.value = visit.linesHeard.value;
  }

  return (
    <div class="room-page">
      <header>
        <IconButton
          icon="back"
          label={tournament ? "Back to the tournament" : "Back to the lobby"}
          onClick={() => go(null)}
        />
        <div class="room-title">
          <RoomName link={visit.link.value} />
          <LobbyOutage />
          {deed && !visit.rated && (
            <small>
              {deed.yours ? (
                "Your room"
              ) : (
                <>
                  Built by <bdi>{deed.owner}</bdi>
                </>
              )}
            </small>
          )}
          {company === "rivals" && <StakesLine visit={visit} />}
        </div>
        {room.key && (
          <span class="room-privacy">
            <Icon name="lock" />
            <span>{deed?.entry === "friends" ? "Friends only" : "Private"}</span>
          </span>
        )}
        {room.seat === 0 && !room.arranged && !visit.rated && (
          <button
            type="button"
            class="primary"
            onClick={() => go({ ...addressOf(room), spectate: false })}
          >
            Take a seat
          </button>
        )}
        <ConcedeButton visit={visit} />
        {company !== "nobody" && <Invite onClick={visit.link.value.invite} />}
        {deed && !deed.yours && (
          <RoomFlag room={room.room} roomKey={deed.key} title={deed.name} owner={deed.owner} />
        )}
        {deed?.yours && <RoomSettings room={room} deed={deed} />}
        {game?.buildable && visit.standing && (
          <BuildButton
            game={game}
            original={room}
            icon="copy"
            class="quiet copy-button"
            title="Copy this room, to take it apart"
          >
            <span>Copy room</span>
          </BuildButton>
        )}
        <PlayerControls />
      </header>
      <MatchStrip visit={visit} />
      <Stage key={room.seat} link={visit.link.value} />
      <MatchAlerts visit={visit} />
      <aside id="room-drawer" class={drawerOpen.value ? "open" : undefined}>
        <RosterList
          roster={visit.link.value.roster.value}
          ownSeat={room.seat}
          replacement={visit.link.value.ownRoster.value}
        >
          {!visit.rated && <PutOut />}
        </RosterList>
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
          <Unread count={unread} />
        </IconButton>
        <ChatBar visit={visit} />
      </footer>
    </div>
  );
}
