/** The controls on the glass. Each button is also the gauge of what it does. */

import type { ComponentChildren } from "preact";
import type { Director } from "../director";
import type { Job, Touch } from "../input/touch";
import { BOOST_ENDS } from "./hud";
import { Icon } from "./parts";

const refuse = (event: Event) => event.preventDefault();

export function Thumbs({ director }: { director: Director }) {
  const { touch, controls, grip } = director;
  const gauges = director.gauges.value;
  if (!gauges) return null;
  const { booleits, charge, boostEnd, backIn } = gauges;
  return (
    <>
      <div class="endgame-corner">
        <button type="button" aria-label="Menu" onClick={() => grip.release()}>
          <Icon name="menu" />
        </button>
        {document.fullscreenEnabled && (
          <button type="button" aria-label="Full screen" onClick={toggleFullScreen}>
            <Icon name="corners" />
          </button>
        )}
      </div>
      <Stick touch={touch} />
      {/* Or a phone would magnify, select or offer a menu under a resting thumb. */}
      <fieldset
        class="endgame-thumbs"
        aria-label="Touch controls"
        data-idle={backIn > 0}
        onTouchStart={refuse}
        onContextMenu={refuse}
      >
        <Trigger touch={touch} job="shoot" label="Shoot">
          <strong data-low={booleits < 3}>
            <Icon name="box" />
            {booleits}
          </strong>
        </Trigger>
        <Trigger touch={touch} job="boost" label="Boost" fill={charge}>
          <Icon name="boost" />
          {boostEnd && <b data-end={boostEnd}>{BOOST_ENDS[boostEnd]}</b>}
        </Trigger>
        <button type="button" data-job="speed" onPointerDown={() => controls.cycleSpeed()}>
          <strong>{controls.speed}</strong>
          <small>Speed</small>
        </button>
      </fieldset>
    </>
  );
}

interface TriggerProps {
  touch: Touch;
  job: Job;
  label: string;
  fill?: number;
  children: ComponentChildren;
}

function Trigger({ touch, job, label, fill = 1, children }: TriggerProps) {
  return (
    <button
      type="button"
      aria-label={label}
      data-job={job}
      data-held={touch.jobs.value.includes(job)}
      data-ready={fill === 1}
      style={{ "--fill": fill }}
      onPointerDown={(event) => touch.begin(event, job)}
    >
      {children}
      <small>{label}</small>
    </button>
  );
}

function Stick({ touch }: { touch: Touch }) {
  const stick = touch.stick.value;
  const place = stick && { left: stick.x, top: stick.y, "--across": stick.right, "--up": stick.up };
  return <div class="endgame-stick" data-held={stick !== null} style={place ?? {}} />;
}

function toggleFullScreen(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}
