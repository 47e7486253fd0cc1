import { useSignal } from "@preact/signals";
import { light, toggleTheme } from "../theme";
import { Icon, IconButton } from "../ui/icons";
import { NewMatchDialog } from "./new-match";
import { game, order, roundTripMs, status, table } from "./server";

const ROUND_TRIPS_MS = [0, 50, 100, 200, 500, 1000];
const PHASES = { starting: "Starting", running: "Running", halted: "Halted", gone: "Stopped" };

export function Bar() {
  const choosing = useSignal(false);
  const now = status.value;
  const idle = now.phase === "halted" || now.phase === "gone" || !table.value;
  const bots = table.value?.bots ?? 0;
  return (
    <header>
      <img src="/dev/logo.svg" alt="" width="32" height="32" />
      <div class="dev-title">
        <h1>{game.value?.title ?? "gamedctl dev"}</h1>
        <small role="status" data-phase={now.phase}>
          {PHASES[now.phase]}
          {now.phase === "running" && ` (started in ${now.seconds.toFixed(2)} s)`}
        </small>
      </div>
      <fieldset disabled={idle} aria-label="Seats">
        <button type="button" onClick={() => order({ do: "add", watching: false })}>
          <Icon name="person" /> Add seat
        </button>
        <button type="button" onClick={() => order({ do: "add", watching: true })}>
          <Icon name="eye" /> Add spectator
        </button>
        <button type="button" onClick={() => order({ do: "bots", count: bots + 1 })}>
          <Icon name="bot" /> Add bot
        </button>
        <button
          type="button"
          disabled={!bots}
          onClick={() => order({ do: "bots", count: bots - 1 })}
        >
          Remove bot
        </button>
      </fieldset>
      <label>
        Latency
        <select
          value={roundTripMs.value}
          onChange={({ currentTarget }) =>
            order({ do: "latency", round_trip_ms: Number(currentTarget.value) })
          }
        >
          {ROUND_TRIPS_MS.map((ms) => (
            <option key={ms} value={ms}>
              {ms ? `${ms} ms` : "None"}
            </option>
          ))}
        </select>
      </label>
      <button
        type="button"
        class="primary"
        disabled={now.phase === "gone" || !game.value}
        onClick={() => (choosing.value = true)}
      >
        New match
      </button>
      <IconButton
        icon={light.value ? "moon" : "sun"}
        label="Light theme"
        aria-pressed={light.value}
        onClick={toggleTheme}
      />
      {choosing.value && game.value && (
        <NewMatchDialog game={game.value} onClose={() => (choosing.value = false)} />
      )}
    </header>
  );
}
