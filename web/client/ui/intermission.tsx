import type { Pause } from "../game-link";
import { Clock } from "./clock";
import { NameList } from "./name-list";

/** Covers a match that stands still after the server has restarted. */
export function Intermission({ missing, seconds, heardAt }: Pause) {
  const clock = { seconds, since: heardAt, step: -1 } as const;
  return (
    <div class="room-intermission">
      <section class="panel" role="status">
        <h2>Your match is back</h2>
        {missing.length ? (
          <p>
            The server has restarted. Waiting for <NameList names={missing} />: <Clock {...clock} />
          </p>
        ) : (
          <p>
            Play goes on in
            <strong>
              <Clock {...clock} format={String} />
            </strong>
          </p>
        )}
      </section>
    </div>
  );
}
