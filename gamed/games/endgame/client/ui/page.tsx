import { useLayoutEffect, useRef } from "preact/hooks";
import type { Director } from "../director";
import { Briefing } from "../flight/briefing";
import { Coach } from "../flight/coach";
import { device } from "../input/device";
import { ResultCard } from "./between";
import { Feed } from "./feed";
import { Help } from "./guide";
import { Hud } from "./hud";
import { Markers } from "./markers";
import { Scoreboard } from "./scoreboard";
import { Thumbs } from "./thumbs";
import { CameraBar, NeedsWebGl } from "./watching";

export function Page({ director }: { director: Director }) {
  const { match, rig, stage, canvas } = director;
  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => picture.current?.append(canvas), [canvas]);
  const arena = match.arena.value;
  const flight = match.flight.value;
  const seated = match.me.value !== null;
  const thumbs = device.value === "touch" && rig.piloting && director.grip.held.value;
  return (
    <div
      class="endgame-root"
      data-phase={arena?.phase}
      data-device={device.value}
      data-immersive={thumbs}
    >
      <div ref={picture} class="endgame-picture" role="img" aria-label="The arena" />
      {stage && match.playing && (
        <>
          <Markers director={director} />
          <Hud director={director} />
          {thumbs && <Thumbs director={director} />}
          {rig.piloting ? <Help director={director} /> : <CameraBar director={director} />}
        </>
      )}
      {arena && arena.phase !== "gathering" && !flight && (
        <>
          <Scoreboard director={director} />
          {match.playing && <Feed match={match} />}
        </>
      )}
      {flight && <Coach flight={flight} />}
      <div class="endgame-cards">
        {!stage && <NeedsWebGl seated={seated} />}
        {arena?.phase === "gathering" && <Briefing director={director} arena={arena} />}
        {arena?.result && <ResultCard match={match} result={arena.result} />}
      </div>
    </div>
  );
}
