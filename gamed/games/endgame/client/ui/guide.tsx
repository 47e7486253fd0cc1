/** How to play, and the player's settings. It opens by itself until they have played once. */

import { type Signal, useSignal, useSignalEffect } from "@preact/signals";
import type { Director } from "../director";
import { alwaysSharp, guided, inverted, sensitivity } from "../model/preferences";
import { teamName } from "../model/teams";
import { Emblem, Sheet } from "./parts";

const KEYS = [
  ["Mouse", "Look", "or arrow keys"],
  ["W A S D", "Walk", "all the way round"],
  ["Click", "Shoot", "or F. It pushes you back"],
  ["Space", "Boost", "to where you look"],
  ["Wheel", "Booleit speed", "or Q and E"],
  ["Enter", "Chat", "Esc frees the mouse"],
];

export function Aim() {
  return <p>Shoot the other team out of lives. Keep off the fire and anything that burns.</p>;
}

export function Keys() {
  return (
    <dl class="endgame-keys">
      {KEYS.map(([keys, deed, more]) => (
        <div key={keys}>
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
  const { grip } = director;
  const open = useSignal(!guided.value);
  useSignalEffect(() => {
    if (grip.held.value) open.value = false;
  });
  if (grip.held.value) return null;

  function play() {
    open.value = false;
    grip.take();
  }

  if (!open.value) {
    return (
      <div class="endgame-resume">
        <button type="button" class="primary" onClick={play}>
          Click to play
        </button>
        <button type="button" onClick={() => (open.value = true)}>
          Controls
        </button>
      </div>
    );
  }
  return (
    <div class="endgame-cards">
      <Sheet label="How to play">
        <header>
          <Briefing director={director} />
          <h2>How to play</h2>
          <Aim />
        </header>
        <Keys />
        <button type="button" class="primary" onClick={play}>
          Play
        </button>
        <Settings />
      </Sheet>
    </div>
  );
}

/** The card hides the countdown, and the match does not wait for it. */
function Briefing({ director: { match, gauges } }: { director: Director }) {
  const [team, countdown] = [match.team.value, gauges.value?.countdown];
  if (team === null) return null;
  return (
    <p class="endgame-briefing" data-team={team}>
      You are <Emblem team={team} /> <strong>{teamName(team)}</strong> ·{" "}
      {countdown ? `starts in ${countdown}` : "under way"}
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
