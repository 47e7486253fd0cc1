import { useSignal } from "@preact/signals";
import { colourOf } from "../ui/face";
import { IconButton } from "../ui/icons";
import { members, spread } from "./decoding";
import { clear, matching, paused, type Row, rows } from "./log";

const SUMMARY_CHARACTERS = 200;

export function Messages() {
  const filter = useSignal("");
  const shown = matching(rows.value, filter.value);
  return (
    <section class="panel dev-messages" aria-label="Messages">
      <header>
        <h2>Messages</h2>
        <input
          type="search"
          aria-label="Filter"
          title="A word keeps the rows that have it. -Name hides a message or a seat."
          placeholder="Filter"
          spellcheck={false}
          value={filter.value}
          onInput={({ currentTarget }) => (filter.value = currentTarget.value)}
        />
        <button
          type="button"
          class={paused.value ? "primary" : undefined}
          onClick={() => (paused.value = !paused.value)}
        >
          {paused.value ? "Resume" : "Pause"}
        </button>
        <IconButton icon="bin" label="Clear" onClick={clear} />
      </header>
      <ol>
        {shown.map((row) => (
          <MessageRow key={row.id} row={row} />
        ))}
        {!shown.length && <small>{rows.value.length ? "None match." : "None yet."}</small>}
      </ol>
    </section>
  );
}

function MessageRow({ row: { seat, sent, name, count, at, latest } }: { row: Row }) {
  const open = useSignal(false);
  const summary = members(latest[0]?.fields ?? {}).join(", ");
  return (
    <li>
      <details onToggle={({ currentTarget }) => (open.value = currentTarget.open)}>
        {/* Or what has been opened would slide away. */}
        {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button */}
        <summary onClick={() => (paused.value ||= !open.value)}>
          <b style={{ color: colourOf(seat) }}>{seat}</b>
          <span class={sent ? "sent" : undefined}>{sent ? "sent" : "got"}</span>
          <strong>{name}</strong>
          {count > 1 && <mark>×{count}</mark>}
          <code>{summary.slice(0, SUMMARY_CHARACTERS)}</code>
        </summary>
        {open.value && (
          <div>
            <small>
              {new Date(at).toLocaleTimeString()}, {latest[0]?.bytes} bytes
              {count > 1 && `. The latest ${latest.length}, newest first:`}
            </small>
            <pre>{latest.map(({ fields }) => spread(fields)).join("\n")}</pre>
          </div>
        )}
      </details>
    </li>
  );
}
