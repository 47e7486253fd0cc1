import { useEffect, useRef } from "preact/hooks";
import { Face } from "../ui/face";
import { Icon, IconButton } from "../ui/icons";
import { order, status, table } from "./server";

/** Each person is the real shell, in a frame. */
export function Seats() {
  const { room, key, people = {} } = table.value ?? {};
  const count = Object.keys(people).length;
  const row = useRef<HTMLDivElement>(null);
  const counted = useRef(0);
  // Or a new seat might be added out of sight.
  useEffect(() => {
    if (counted.current && count > counted.current)
      row.current?.scrollTo(row.current.scrollWidth, 0);
    counted.current = count;
  }, [count]);
  if (!room || !count) return <Empty hasRoom={Boolean(room)} />;
  return (
    <div ref={row} class="dev-seats">
      {Object.entries(people).map(([name, watching]) => {
        const address = `/seat/${name}/room/${room}?key=${key}${watching ? "&watch" : ""}`;
        return (
          <section key={address} class="panel" aria-label={name}>
            <header>
              <Face name={name} />
              <h2>{name}</h2>
              <small>{watching && "spectator"}</small>
              <a href={address} target="_blank" rel="noopener" title={`Open ${name} in a tab`}>
                <Icon name="expand" />
              </a>
              <IconButton
                icon="close"
                label={`Remove ${name}`}
                disabled={status.value.phase === "halted"}
                onClick={() => order({ do: "remove", name })}
              />
            </header>
            <iframe title={name} src={address} allow="fullscreen; autoplay; gamepad" />
          </section>
        );
      })}
    </div>
  );
}

function Empty({ hasRoom }: { hasRoom: boolean }) {
  const advice = hasRoom ? "Add a seat to play." : "No room is open. New match opens one.";
  const text = { starting: "Starting the game…", running: advice, halted: "", gone: "" };
  return (
    <p class="waiting-note">
      <img src="/dev/logo.svg" alt="" width="48" height="48" />
      {text[status.value.phase]}
    </p>
  );
}
