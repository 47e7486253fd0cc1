/** The frame of a big screen, and which scene fills it. */

import { useEffect } from "preact/hooks";
import type { ScreenTable } from "../messages.gen";
import { ROOT } from "../root";
import { setTitle } from "../site";
import { muted, toggleMute } from "../sound";
import { tournamentPath } from "../tournament/address";
import { withMinutes } from "../ui/clock";
import { Icon, IconButton } from "../ui/icons";
import { Solo } from "../ui/solo";
import { Waiting } from "../ui/waiting";
import { fullScreen, toggleFullScreen } from "./display";
import { roundName } from "./pairings";
import { Interval, Podium, Round, SignUp } from "./scenes";
import type { Show } from "./show";

export function ScreenPage({ show }: { show: Show }) {
  const [event, table] = [show.event.value, show.table.value];
  const { tournament: id, key } = show.address;
  useEffect(() => setTitle(event?.name), [event]);
  if (show.refusal.value) {
    return (
      <Solo title="This tournament cannot be shown">
        <p dir="auto">{show.refusal.value}</p>
        <a class="link-button" href={ROOT}>
          To the lobby
        </a>
      </Solo>
    );
  }
  return (
    <div class="screen-page">
      <header>
        <h1 dir="auto">{event && <a href={tournamentPath({ id, key })}>{event.name}</a>}</h1>
        <p>{table && statusOf(table, show.scores.value?.arena_seconds ?? 0)}</p>
        {show.delaySeconds.value > 0 && (
          <small>Delayed by {withMinutes(show.delaySeconds.value)}</small>
        )}
        <Controls show={show} />
      </header>
      {table ? (
        <Scene show={show} table={table} />
      ) : (
        <Waiting>{event ? "The picture is on its way" : "Connecting"}</Waiting>
      )}
      <div class="outage-banner" role="alert">
        {show.outage.value && (
          <p>
            <span>
              {show.outage.value} <strong>Reconnecting…</strong>
            </span>
          </p>
        )}
      </div>
    </div>
  );
}

function Scene({ show, table }: { show: Show; table: ScreenTable }) {
  const picture = show.picture.value;
  if (picture) return <Round show={show} table={table} picture={picture} />;
  if (table.state === "signup") return <SignUp show={show} table={table} />;
  if (table.podium.length) return <Podium show={show} table={table} />;
  return <Interval show={show} table={table} />;
}

function Controls({ show }: { show: Show }) {
  return (
    <nav aria-label="Screen">
      {show.team.value > 0 && (
        <button type="button" title="Follow the liveliest match" onClick={() => show.follow(0)}>
          <bdi>Following {show.teamOf(show.team.value)?.name ?? "one team"}</bdi>
          <Icon name="close" />
        </button>
      )}
      <IconButton
        icon={muted.value ? "muted" : "sound"}
        label="Mute"
        aria-pressed={muted.value}
        onClick={toggleMute}
      />
      {document.fullscreenEnabled && (
        <IconButton
          icon="expand"
          label="Full screen"
          aria-pressed={fullScreen.value}
          onClick={toggleFullScreen}
        />
      )}
    </nav>
  );
}

function statusOf(table: ScreenTable, arenaSeconds: number): string {
  if (table.state === "signup") return "";
  if (table.state === "finished") return "Final standings";
  if (table.state === "cancelled") return "Cancelled";
  if (table.paused) return "Paused";
  if (!table.rounds) return arenaSeconds ? `${withMinutes(arenaSeconds)} left` : "Last matches";
  return table.round ? roundName(table, table.round) : "";
}
