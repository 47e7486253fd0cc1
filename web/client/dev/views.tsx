import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Icon } from "../ui/icons";
import { members, spread } from "./decoding";
import { paused } from "./log";
import { decode, game, table, type View } from "./server";

function idOf({ room, seat }: View): string {
  return `${room}.${seat}`;
}

/** What `Logic.view` gives for each seat now, or gave when the messages were paused. */
export function Views() {
  const chosen = useSignal("");
  const held = useRef<View[]>([]);
  if (!paused.value && game.value) held.current = table.value?.views ?? [];
  const views = held.current;
  const shown = views.find((view) => idOf(view) === chosen.value) ?? views[0];
  const manyRooms = views.some(({ room }) => room !== shown?.room);
  return (
    <section class="panel dev-views" aria-label="Views">
      <header>
        <h2>View</h2>
        <div class="game-switch">
          {views.map((view) => (
            <button
              key={idOf(view)}
              type="button"
              aria-pressed={view === shown}
              onClick={() => (chosen.value = idOf(view))}
            >
              {view.bot && <Icon name="bot" />}
              {view.name}
              {manyRooms && <small>room {view.room}</small>}
            </button>
          ))}
        </div>
      </header>
      <div>
        {shown?.events.map((hex) => {
          const { name, fields, bytes } = decode.value(hex, false);
          return (
            <article key={name}>
              <strong>{name}</strong> <small>{bytes} bytes</small>
              <pre>{members(fields, spread).join("\n")}</pre>
            </article>
          );
        })}
      </div>
    </section>
  );
}
