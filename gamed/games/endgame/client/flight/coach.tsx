/** The first flight's one instruction, along the top of the picture. */

import { controlFor } from "../input/device";
import type { Flight } from "./flight";
import { LESSONS, type Lesson } from "./lessons";
import type { Mishap } from "./school";

const MISHAPS: Record<Mishap, string> = {
  burnt: "In a match, that burn would cost a life. Try again.",
  astray: "That was another asteroid. Try again.",
  adrift: "You drifted off. Try again.",
};

export function Coach({ flight }: { flight: Flight }) {
  const { place, passed, mishap, takes } = flight.progress.value;
  const { title, task, control, praise } = LESSONS[place] as Lesson;
  return (
    <>
      <div key={takes} class="endgame-cut" />
      <section class="endgame-coach" aria-label="First flight" data-passed={passed}>
        <div role="status">
          <h2 key={`${place} ${passed}`}>
            <small>
              {place + 1} of {LESSONS.length}
            </small>
            {passed ? `✓ ${praise}` : title}
            {!passed && <kbd>{controlFor(control)}</kbd>}
          </h2>
          {!passed && mishap && <p class="endgame-mishap">{MISHAPS[mishap]}</p>}
          {!passed && <p>{task}</p>}
        </div>
        <button type="button" class="quiet" onClick={() => flight.end(false)}>
          Skip
        </button>
        <i style={{ "--fill": (place + Number(passed)) / LESSONS.length }} />
      </section>
    </>
  );
}
