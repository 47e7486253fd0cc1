/** The page around a replay. It is laid out as a room is, with the controls in place of chat. */

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Match } from "../api";
import { gameNamed } from "../directory";
import { ROOT } from "../root";
import { scoreLine } from "../score-line";
import { setTitle } from "../site";
import { IconButton } from "../ui/icons";
import { PlayerControls } from "../ui/player-controls";
import { RosterList } from "../ui/roster";
import { Stage } from "../ui/stage";
import { Controls } from "./controls";
import { KEY_HELP, watchKeys } from "./keys";
import { Outcome } from "./outcome";
import type { Playback } from "./playback";
import { Share } from "./share";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Theatre({ match, playback }: { match: Match; playback: Playback }) {
  const drawerOpen = useSignal(false);
  const running = playback.state.value === "running";
  const contest = match.title ?? gameNamed(match.game)?.title ?? playback.room.name;
  const title = `${contest} ${scoreLine(match, match.winner)}`.trim();
  const stakes = match.aborted ? "Aborted" : match.rated ? "Rated" : "Unrated";
  useEffect(() => (running ? playback.start() : undefined), [playback, running]);
  useLayoutEffect(() => watchKeys(playback), [playback]);
  useEffect(() => {
    setTitle(`${title}, a replay`);
  }, [title]);
  return (
    <div class="room-page replay-page">
      <header>
        <IconButton icon="back" label="To the lobby" onClick={() => location.assign(ROOT)} />
        <div class="room-title">
          <h1>{title}</h1>
          <small>
            {"Replay · "}
            {playback.company.value === "rivals" && `${stakes} · `}
            {WHEN.format(new Date(match.finished))}
          </small>
        </div>
        <Share />
        <PlayerControls />
      </header>
      <Stage link={playback} />
      <aside id="room-drawer" class={drawerOpen.value ? "open" : undefined}>
        <RosterList
          roster={playback.roster.value && { ...playback.roster.value, spectators: 0 }}
          ownSeat={0}
          replacement={playback.ownRoster.value}
        />
        <details open={playback.ended.value}>
          <summary>Final result</summary>
          <Outcome match={match} />
        </details>
        <dl class="replay-keys">
          {KEY_HELP.map(([keys, effect]) => (
            <div key={keys}>
              <dt>{keys}</dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </aside>
      <footer>
        <div class="replay-controls">
          <Controls playback={playback} />
          <IconButton
            icon={drawerOpen.value ? "close" : "person"}
            label="Players and result"
            aria-controls="room-drawer"
            aria-expanded={drawerOpen.value}
            onClick={() => (drawerOpen.value = !drawerOpen.value)}
          />
        </div>
      </footer>
    </div>
  );
}
