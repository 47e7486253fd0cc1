/** The bar under a replay. */

import { type Playback, SPEEDS } from "./playback";

const ICONS = {
  Play: "M8 5v14l11-7Z",
  Pause: "M7 5h2.5v14H7Zm7.5 0H17v14h-2.5Z",
  "Watch again": "M5.5 9A7.5 7.5 0 1 1 5 14m0-10v5h5",
};

function clockOf(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function Controls({ playback }: { playback: Playback }) {
  const { paused, ended, speed } = playback;
  const action = ended.value ? "Watch again" : paused.value ? "Play" : "Pause";
  return (
    <>
      <button
        type="button"
        class="primary icon-only"
        aria-label={action}
        title={action}
        onClick={() => playback.toggle()}
      >
        <svg class="line-icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[action]} fill={ended.value ? "none" : "currentColor"} />
        </svg>
      </button>
      <Timeline playback={playback} />
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={(event) => (speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((one) => (
          <option key={one} value={one}>
            {one}×
          </option>
        ))}
      </select>
    </>
  );
}

function Timeline({ playback }: { playback: Playback }) {
  const { duration } = playback;
  const position = playback.position.value;

  function hold() {
    playback.held = true;
    const holding = new AbortController();
    const release = () => {
      playback.held = false;
      holding.abort();
    };
    for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(end, release, { signal: holding.signal });
    }
  }

  return (
    <>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={`${clockOf(position)} of ${clockOf(duration)}`}
        max={duration}
        value={position}
        style={{ "--played": position / duration }}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
        onPointerDown={hold}
      />
      <p class="replay-time">
        <strong>{clockOf(position)}</strong> / {clockOf(duration)}
      </p>
    </>
  );
}
