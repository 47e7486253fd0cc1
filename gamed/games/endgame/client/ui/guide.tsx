/** How to play, and the player's settings. In a match, the card opens only when asked for. */

import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import type { Director } from "../director";
import { type Action, controlFor, device } from "../input/device";
import { alwaysSharp, guided, inverted, sensitivity } from "../model/preferences";
import { teamName } from "../model/teams";
import { Emblem, Sheet } from "./parts";

const DEEDS: [Action, string, more: string, onKeyboard?: string][] = [
  ["look", "Look", "and aim", "or arrow keys"],
  ["walk", "Walk", "all the way round"],
  ["shoot", "Shoot", "It pushes you back", "or F. It pushes you back"],
  ["boost", "Boost", "to the green ring"],
  ["speed", "Booleit speed", "faster kicks harder", "or Q and E"],
];

export function Aim() {
  return <p>Shoot the other team out of lives. Keep off the fire and anything that burns.</p>;
}

export function Keys() {
  const typing = device.value === "keyboard";
  const rows = DEEDS.map(([action, deed, more, onKeyboard = more]) => {
    return [controlFor(action), deed, typing ? onKeyboard : more];
  });
  if (typing) rows.push(["Enter", "Chat", "Esc frees the mouse"]);
  return (
    <dl class="endgame-keys">
      {rows.map(([keys, deed, more]) => (
        <div key={deed}>
          <dt>
            <kbd>{keys}</kbd>
          </dt>
          <dd>
            {deed} <small>{more}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Help({ director }: { director: Director }) {
  const { grip, match } = director;
  const open = useSignal(false);
  useSignalEffect(() => {
    if (grip.held.value) open.value = false;
  });
  if (grip.held.value) return null;

  function play() {
    open.value = false;
    grip.take();
  }

  if (open.value) {
    return (
      <div class="endgame-cards">
        <HelpCard director={director} onPlay={play} />
      </div>
    );
  }
  return (
    <div class="endgame-resume">
      {!guided.value && !match.flight.value && <Hints />}
      <button type="button" class="primary" onClick={play}>
        {device.value === "keyboard" ? "Click to play" : "Play"}
      </button>
      <button type="button" onClick={() => (open.value = true)}>
        Controls
      </button>
    </div>
  );
}

/** For a newcomer whose match will not wait: the least that they must know, clear of the fight. */
function Hints() {
  return (
    <ul aria-label="How to play">
      {DEEDS.filter(([action, deed]) => action !== "speed" && controlFor(action) !== deed).map(
        ([action, deed]) => (
          <li key={action}>
            <kbd>{controlFor(action)}</kbd> {deed}
          </li>
        ),
      )}
    </ul>
  );
}

export function HelpCard({ director, onPlay }: { director: Director; onPlay: () => void }) {
  const flight = director.match.flight.value;
  return (
    <Sheet label="How to play">
      <header>
        {!flight && <Standing director={director} />}
        <h2>How to play</h2>
        <Aim />
      </header>
      <Keys />
      <footer>
        <button type="button" class="primary" onClick={onPlay}>
          Play
        </button>
        {flight && (
          <button type="button" onClick={() => flight.end(false)}>
            Skip the first flight
          </button>
        )}
      </footer>
      <Settings />
    </Sheet>
  );
}

/** The card hides the countdown, and a match that has begun does not wait for it. */
function Standing({ director: { match, gauges } }: { director: Director }) {
  const [team, countdown] = [match.team.value, gauges.value?.countdown];
  if (team === null) return null;
  const begun = countdown ? `starts in ${countdown}` : "under way";
  return (
    <p class="endgame-briefing" data-team={team}>
      You are <Emblem team={team} /> <strong>{teamName(team)}</strong> ·{" "}
      {match.playing ? begun : "the bots are waiting"}
    </p>
  );
}

function Settings() {
  return (
    <div class="endgame-settings">
      <label>
        Sensitivity
        <input
          type="range"
          min={-2}
          max={2}
          step={0.1}
          value={Math.log2(sensitivity.value)}
          aria-valuetext={`${sensitivity.value.toFixed(2)} times`}
          onInput={({ currentTarget }) => (sensitivity.value = 2 ** currentTarget.valueAsNumber)}
        />
      </label>
      <Switch label="Invert up and down" preference={inverted} />
      <Switch label="Stay sharp when slow" preference={alwaysSharp} />
    </div>
  );
}

function Switch({ label, preference }: { label: string; preference: Signal<number> }) {
  return (
    <label>
      <input
        type="checkbox"
        checked={preference.value !== 0}
        onChange={({ currentTarget }) => (preference.value = Number(currentTarget.checked))}
      />
      {label}
    </label>
  );
}
