/** Everything that lies over the room: scores, announcements, and the way to the other panels. */

import { useState } from "preact/hooks";
import type { Director } from "../director";
import type { Fanfare } from "../fanfare";
import type { Errands } from "../input/errands";
import type { Status } from "../status";
import { BoardMenu, Scores } from "./boards";
import { FigureCard } from "./card";
import { Emotes } from "./emotes";
import { FighterPanel } from "./fighter";
import { Muster, ResultCard } from "./match";
import { Rules, useRulesOpen } from "./rules";
import { Wardrobe } from "./wardrobe";

const ROLES = { tagger: "You're it! Catch someone", runner: "Run! Don't get tagged" };

interface Props {
  director: Director;
  errands: Errands;
}

export function Overlay({ director, errands }: Props) {
  const status = director.status.value;
  if (!status) return null;
  const { fanfare, host, building } = director;
  const { role, play, fighter } = status;
  const spectating = host.room.seat === 0;
  const outcome = fanfare.outcome.value;
  return (
    <>
      <div class="plaza-top" data-phase={play.phase}>
        <Scores director={director} status={status} />
        <div role="status">
          {role && <p class={`plaza-role plaza-${role}`}>{ROLES[role]}</p>}
          {spectating && !host.replay && <p class="plaza-role">You're watching</p>}
          {play.phase === "paused" && <p class="plaza-role">The timer is paused</p>}
        </div>
        <Announcer fanfare={fanfare} />
        {play.phase === "lead_in" && (
          <p class="plaza-lead-in" role="timer">
            {status.team ? `You play for ${status.team}` : "Get ready"}
            <strong key={play.seconds}>{play.seconds}</strong>
          </p>
        )}
        {outcome && !building.value && (
          <ResultCard
            aborted={fanfare.aborted.value}
            outcome={outcome}
            seat={host.room.seat}
            close={() => (fanfare.outcome.value = undefined)}
          />
        )}
      </div>
      {!building.value && (
        <div class="plaza-bottom">
          <div class="plaza-prompt">
            {fighter && <FighterPanel fighter={fighter} act={() => errands.act()} />}
            {!spectating && !host.room.arranged && (
              <Muster director={director} errands={errands} status={status} />
            )}
          </div>
          <Corner director={director} status={status} />
        </div>
      )}
      <FigureCard director={director} />
      <BoardMenu director={director} status={status} />
    </>
  );
}

function Announcer({ fanfare }: { fanfare: Fanfare }) {
  return (
    <div class="plaza-announcer" aria-live="polite">
      {fanfare.announcements.value.map(({ id, headline, text, tone }) => (
        <p key={id} class="plaza-announcement" data-tone={tone}>
          {headline && <strong>{headline} </strong>}
          {text}
        </p>
      ))}
      {fanfare.notices.value.map(({ id, text, tone }) => (
        <p key={id} class={`plaza-notice plaza-${tone}`}>
          <b>{tone === "warning" ? "Warning" : "Room"}</b> <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

function Corner({ director, status }: { director: Director; status: Status }) {
  const { room, replay } = director.host;
  const [rulesOpen, setRulesOpen] = useRulesOpen(status, replay || (room.arranged && !room.seat));
  const [dressing, setDressing] = useState(false);
  const { look } = status;
  return (
    <div class="plaza-corner">
      {rulesOpen && (
        <Rules
          status={status}
          spectating={room.seat === 0}
          builder={director.workshop.value !== null}
          camera={director.stage.camera}
          close={() => setRulesOpen(false)}
        />
      )}
      <div class="plaza-tools">
        {director.workshop.value && (
          <button type="button" class="primary" onClick={() => (director.building.value = true)}>
            Build
          </button>
        )}
        <button type="button" aria-expanded={rulesOpen} onClick={() => setRulesOpen(!rulesOpen)}>
          How to play
        </button>
        {look && (
          <button type="button" onClick={() => setDressing(true)}>
            Change look
          </button>
        )}
        {look && <Emotes director={director} look={look} />}
      </div>
      {dressing && look && (
        <Wardrobe
          look={look}
          save={(gender, figure) => director.send({ type: "Dress", gender, figure })}
          close={() => setDressing(false)}
        />
      )}
    </div>
  );
}
