/** For those who watch, by choice or because their device cannot play. */

import type { Director } from "../director";
import { Who } from "./parts";

export function CameraBar({ director: { match, rig } }: { director: Director }) {
  const views = [null, ...match.crew.value.members.keys()];
  return (
    <nav class="endgame-cameras" aria-label="Camera">
      {views.map((pilot) => (
        <button
          key={String(pilot)}
          type="button"
          aria-pressed={rig.followed.value === pilot}
          onClick={() => (rig.followed.value = pilot)}
        >
          {pilot === null ? "Overview" : <Who match={match} pilot={pilot} />}
        </button>
      ))}
    </nav>
  );
}

export function NeedsWebGl({ seated }: { seated: boolean }) {
  return (
    <section class="panel endgame-sheet" role="alert">
      <h2>Endgame needs WebGL</h2>
      <p>
        This browser cannot draw in 3D. Turn on graphics acceleration in its settings, or try
        another browser. The score and the chat still work.
      </p>
      {seated && <GiveUpSeat />}
    </section>
  );
}

function GiveUpSeat() {
  const address = new URL(location.href);
  address.searchParams.set("watch", "");
  return (
    <button type="button" onClick={() => location.replace(address)}>
      Give up my seat and watch
    </button>
  );
}
