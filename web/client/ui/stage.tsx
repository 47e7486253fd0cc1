import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameLink } from "../game-link";
import { Intermission } from "./intermission";
import { Waiting } from "./waiting";

export function Stage({ link }: { link: GameLink }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => link.mount(element.current as HTMLDivElement), [link]);
  return (
    <main class="room-stage">
      <div ref={element} />
      {link.state.value === "loading" && <Waiting>Loading the game</Waiting>}
      {link.pause.value && <Intermission {...link.pause.value} />}
      {link.state.value === "failed" && (
        <section class="panel" role="alert">
          <p>The game could not be loaded.</p>
          <button type="button" class="primary" onClick={() => location.reload()}>
            Reload
          </button>
        </section>
      )}
    </main>
  );
}
