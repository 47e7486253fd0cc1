/** All that is known of one player, and what can be done to them. */

import { ROOT } from "../root";
import { Face } from "../ui/face";
import { NameList } from "../ui/name-list";
import { PlayerName } from "../ui/player-name";
import { AccountActions } from "./account-actions";
import { ActionButton } from "./action-dialog";
import { onPlayer, onRoom, voidMatch } from "./actions";
import { AuditRows, type Entry } from "./audit";
import { dated, Loaded, Mark, Rows, Section, When } from "./parts";
import { Link, pathTo } from "./place";
import type { Report } from "./report";
import { ReportRows } from "./reports";
import { WatchButton } from "./rooms";
import { Sanctions } from "./sanctions";
import { isAdmin, outranks, titleOf, useAsked } from "./server";

const ENTRIES_SHOWN = 10;

interface Played {
  id: number;
  game: string;
  finished_at: number;
  rated: boolean;
  change: number | null;
  replay: boolean;
  others: string[];
}

export interface History {
  id: number;
  name: string;
  role: string;
  has_password: boolean;
  /** Null once the account is deleted. */
  created_at: number | null;
  online: boolean;
  room: number | null;
  matches: Played[];
  built_rooms: { id: number; game: string; name: string; entry: string; unlisted: boolean }[];
}

export function HistoryPage({ name }: { name: string }) {
  return (
    <Loaded asked={useAsked<History>("history", { name })}>
      {(player) => <Whole player={player} />}
    </Loaded>
  );
}

function Whole({ player }: { player: History }) {
  const { name, role, online, room, created_at } = player;
  const kind = player.has_password ? "Has a password" : "A guest";
  const mayAct = outranks(role);
  return (
    <>
      <header>
        <h1 class="console-person">
          <Face name={name} />
          <PlayerName name={name} />
        </h1>
        <Mark tone={online ? "good" : ""}>{online ? "online" : "offline"}</Mark>
      </header>
      <p class="form-help">
        {created_at ? `${kind} · joined ${dated(created_at)}` : "This account has been deleted."}
        {!mayAct && " · You cannot act on an equal or a higher role."}
      </p>
      <div class="console-actions">
        {mayAct &&
          onPlayer(name, player.id).map((each) => <ActionButton key={each.verb} action={each} />)}
        {room && <WatchButton room={room} />}
      </div>
      <Sanctions name={name} />
      <Section title="Reports about them">
        <Loaded asked={useAsked<Report[]>("reports", { name })}>
          {(reports) => <ReportRows reports={reports} none="None that you can read." />}
        </Loaded>
      </Section>
      <Section title="Actions on them">
        <Loaded asked={useAsked<Entry[]>("audit", { name })}>
          {(entries) => (
            <>
              <AuditRows entries={entries.slice(0, ENTRIES_SHOWN)} />
              {entries.length > ENTRIES_SHOWN && <Link to={pathTo("audit", { name })}>More</Link>}
            </>
          )}
        </Loaded>
      </Section>
      <Matches matches={player.matches} mayAct={mayAct} />
      <BuiltRooms rooms={player.built_rooms} mayAct={mayAct} />
      {isAdmin() && mayAct && created_at && <AccountActions player={player} />}
    </>
  );
}

function Matches({ matches, mayAct }: { matches: Played[]; mayAct: boolean }) {
  return (
    <Section title="Recent matches">
      <Rows of={matches} none="None in a public room.">
        {({ id, game, finished_at, rated, change, replay, others }) => (
          <>
            <div>
              <strong>
                {titleOf(game)}{" "}
                {rated && change !== null && <Mark>{change > 0 ? `+${change}` : change}</Mark>}
              </strong>
              <small>
                <When at={finished_at} /> · {others.length ? <NameList names={others} /> : "alone"}
              </small>
            </div>
            {replay && <a href={`${ROOT}replay/${id}`}>Replay</a>}
            {rated && mayAct && <ActionButton action={voidMatch(id)} />}
          </>
        )}
      </Rows>
    </Section>
  );
}

function BuiltRooms({ rooms, mayAct }: { rooms: History["built_rooms"]; mayAct: boolean }) {
  return (
    <Section title="Built rooms">
      <Rows of={rooms} none="None.">
        {({ id, name, entry, unlisted }) => (
          <>
            <div>
              <strong>
                <bdi>{name}</bdi> {unlisted && <Mark tone="bad">unlisted</Mark>}
              </strong>
              <small>
                Room {id} · entry: {entry}
              </small>
            </div>
            <span class="console-actions">
              <WatchButton room={id} />
              {mayAct &&
                onRoom(id, name, unlisted).map((each) => (
                  <ActionButton key={each.verb} action={each} />
                ))}
            </span>
          </>
        )}
      </Rows>
    </Section>
  );
}
