/** What floats over every page. The live regions are always there, so that changes are read out. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { loss, outage } from "../connection";
import type { Achieved } from "../messages.gen";
import { visit } from "../navigation";
import { achievements, announcements, notices } from "../notices";
import { Medal, Progress } from "./achievements";
import { IconButton } from "./icons";

/** In a room, the lobby's outage is left to `LobbyOutage`, since the game goes on. */
export function Banner() {
  const { lobby, room } = outage.value;
  const missing = room ? (lobby ? "Your room and the lobby are" : "Your room is") : "The lobby is";
  const cutOff = room || (lobby && !visit.value);
  const text = loss.value || (cutOff && `${missing} out of reach.`);
  return (
    <div class="outage-banner" role="alert">
      {text && (
        <p class={loss.value ? undefined : "calm"}>
          <span>
            {text} <strong>Reconnecting…</strong>
          </span>
        </p>
      )}
    </div>
  );
}

/** A line under the room's title, where it covers nothing. */
export function LobbyOutage() {
  const { lobby, room } = outage.value;
  return (
    <span class="lobby-outage" aria-live="polite">
      {lobby && !room && "Lobby offline"}
    </span>
  );
}

export function Toasts() {
  const layer = useRef<HTMLDivElement>(null);
  // Only a popover that was shown later can lie over a dialog, whose refusals come here too.
  useLayoutEffect(() => {
    if (document.querySelector("dialog:modal")) layer.current?.togglePopover(false);
    layer.current?.togglePopover(true);
  }, [notices.shown.value.at(-1)]);
  return (
    <div ref={layer} class="shell-toasts" popover="manual" aria-live="polite">
      {achievements.shown.value.map(({ key, item }) => (
        <AchievementToast key={key} {...item} />
      ))}
      {announcements.shown.value.map(({ key, item }) => (
        <div key={key} class="panel announcement">
          <p dir="auto">
            <small>From the server</small>
            {item}
          </p>
          <IconButton icon="close" label="Dismiss" onClick={() => announcements.hide(key)} />
        </div>
      ))}
      {notices.shown.value.map(({ key, item }) => (
        <p key={key} class="panel">
          {item}
        </p>
      ))}
    </div>
  );
}

function AchievementToast({ title, progress, goal, level, promoted }: Achieved) {
  return (
    <div class={promoted ? "panel promotion" : "panel advance"}>
      {promoted && <Medal earned />}
      <div>
        {promoted && <small>Achievement: level {level}</small>}
        <strong>{title}</strong>
        {!promoted && <Progress title={title} progress={progress} goal={goal} />}
      </div>
    </div>
  );
}
