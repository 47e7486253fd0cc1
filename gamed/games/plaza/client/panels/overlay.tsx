/** Everything that lies over the room: scores, announcements, and the way to the other panels. */

import { useState } from "preact/hooks";
import type { Director } from "../director";
import { BoardMenu, Scores } from "./boards";
import { Rules, useRulesOpen } from "./rules";
import { Wardrobe } from "./wardrobe";

const ROLES = { tagger: "You're it! Catch someone", runner: "Run! Don't get tagged" };

export function Overlay({ director }: { director: Director }) {
  const { room, replay } = director.host;
  const spectating = room.seat === 0;
  const [rulesOpen, setRulesOpen] = useRulesOpen(replay);
  const [dressing, setDressing] = useState(false);
  const status = director.status.value;
  const { role, look } = status;
  return (
    <>
      <div class="plaza-top">
        <Scores director={director} />
        <div role="status">
          {role && <p class={`plaza-role plaza-${role}`}>{ROLES[role]}</p>}
          {spectating && !replay && <p class="plaza-role">You're watching</p>}
        </div>
        <div class="plaza-announcer" aria-live="polite">
          {director.announcements.value.map(({ id, headline, detail, tone }) => (
            <p key={id} class="plaza-announcement" data-tone={tone}>
              {headline && <strong>{headline} </strong>}
              {detail}
            </p>
          ))}
        </div>
      </div>
      <div class="plaza-corner">
        {rulesOpen && (
          <Rules status={status} spectating={spectating} close={() => setRulesOpen(false)} />
        )}
        <div class="plaza-tools">
          <button type="button" aria-expanded={rulesOpen} onClick={() => setRulesOpen(!rulesOpen)}>
            How to play
          </button>
          {look && (
            <button type="button" onClick={() => setDressing(true)}>
              Change look
            </button>
          )}
        </div>
      </div>
      <BoardMenu director={director} />
      {dressing && look && (
        <Wardrobe
          look={look}
          save={(gender, figure) => director.send({ type: "Dress", gender, figure })}
          close={() => setDressing(false)}
        />
      )}
    </>
  );
}
