/** What a pilot's visor shows: the crosshair, the gauges, and word of whatever matters now. */

import type { Director } from "../director";
import { controlFor, device } from "../input/device";
import type { Gauges } from "../model/gauges";
import type { Match } from "../model/match";
import { teamName, teamOf } from "../model/teams";
import { Emblem, Icon, Who } from "./parts";

export const BOOST_ENDS = {
  rock: "to an asteroid",
  burning: "to burning rock",
  fire: "to the fire",
  open: "to open space",
};

interface HudProps {
  match: Match;
  gauges: Gauges;
}

export function Hud({ director }: { director: Director }) {
  const { match, rig } = director;
  const gauges = director.gauges.value;
  if (!gauges) return null;
  const flying = rig.piloting && !gauges.backIn;
  return (
    <>
      {gauges.heat > 0 && <div class="endgame-heat" style={{ opacity: gauges.heat }} />}
      {flying && <Crosshair match={match} gauges={gauges} />}
      {flying && device.value !== "touch" && (
        <Dials match={match} gauges={gauges} speed={director.controls.speed.value} />
      )}
      <div class="endgame-word" role="status">
        <Word match={match} gauges={gauges} />
      </div>
      {gauges.backIn > 0 && <Death match={match} gauges={gauges} />}
    </>
  );
}

function Crosshair({ match, gauges: { booleits } }: HudProps) {
  const me = match.me.value;
  const hit = match.news.value.findLast(
    (news) => news.type === "LifeLost" && news.shooter === me && news.pilot !== me,
  );
  return (
    <div class="endgame-crosshair" data-empty={!booleits}>
      <svg viewBox="-20 -20 40 40" aria-hidden="true">
        <path d="M0 0h.01M-13 0h6m14 0h6M0-13v6m0 14v6" />
      </svg>
      {hit && (
        <div key={hit.id} class="endgame-hit">
          <svg viewBox="-20 -20 40 40" aria-hidden="true">
            <path d="M-17-17l8 8m18 18 8 8M17-17l-8 8M-9 9l-8 8" />
          </svg>
          <p>
            Hit <Who match={match} pilot={hit.pilot} />
          </p>
        </div>
      )}
    </div>
  );
}

function Dials({ match, gauges, speed }: HudProps & { speed: number }) {
  const { booleits, charge, boostEnd } = gauges;
  const { slowest_booleit: least = 0, fastest_booleit: most = 0 } = match.arena.value?.laws ?? {};
  return (
    <div class="endgame-dials">
      <section aria-label="Booleits" data-low={booleits < 3}>
        <small>Booleits</small>
        <strong>
          <Icon name="box" />
          {booleits}
        </strong>
      </section>
      <section aria-label="Boost" data-ready={charge === 1}>
        <small>
          Boost {boostEnd && <b data-end={boostEnd}>{BOOST_ENDS[boostEnd]}</b>}
          <kbd>{controlFor("boost")}</kbd>
        </small>
        <i style={{ "--fill": charge }} />
      </section>
      <section aria-label="Booleit speed">
        <small>
          Speed <b>{speed}</b>
          <kbd>{controlFor("speed")}</kbd>
        </small>
        <i style={{ "--fill": (speed - least + 5) / (most - least + 5) }} />
      </section>
    </div>
  );
}

function Word({ match, gauges }: HudProps) {
  const { countdown, danger, overtime, shield, booleits, backIn, subject } = gauges;
  const me = match.me.value;
  if (countdown) {
    return (
      <div class="endgame-countdown" data-team={me === null ? undefined : teamOf(me)}>
        <strong key={countdown}>{countdown}</strong>
        {me !== null && (
          <p>
            You are <Emblem team={teamOf(me)} /> {teamName(teamOf(me))}
          </p>
        )}
      </div>
    );
  }
  if (danger || overtime) {
    const ahead = `${danger === "fire" ? "Fire" : "Burning asteroid"} ahead: look away and boost`;
    return (
      <p data-alarm>
        <Icon name="flame" />
        {danger ? ahead : "The fire is closing in. The next life lost decides."}
      </p>
    );
  }
  if (backIn || me === null || subject !== me) return null;
  if (shield) {
    return (
      <p>
        <Icon name="shield" /> Shielded for {shield} s
      </p>
    );
  }
  return booleits ? null : (
    <p>
      <Icon name="box" /> Out of booleits: boost to a gold box
    </p>
  );
}

function Death({ match, gauges: { subject, backIn } }: HudProps) {
  const death = match.deaths.value[subject ?? -1];
  const own = subject === match.me.value;
  const shot = death?.cause === "booleit";
  return (
    <div class="endgame-death" role="alert">
      <h2>
        {!death && "A life is lost"}
        {death?.cause === "fire" && "Burnt by the fire"}
        {death?.cause === "burning" && "Burnt by a burning asteroid"}
        {shot && death.shooter === subject && `Hit by ${own ? "your" : "their"} own booleit`}
        {shot && death.shooter !== subject && (
          <>
            Hit by <Who match={match} pilot={death.shooter} />
          </>
        )}
      </h2>
      <p>Back in {backIn}</p>
    </div>
  );
}
