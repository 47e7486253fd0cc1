/** The ways to end a match and stay in its room: resigning, aborting, and claiming the win. */

import { useSignal } from "@preact/signals";
import { gameNamed } from "../directory";
import type { Desertion, Prospects } from "../messages.gen";
import { endMatch, inFixture, prospects } from "../stakes";
import type { Visit } from "../visit";
import { Action } from "./action";
import { Clock } from "./clock";
import { Modal } from "./modal";
import { NameList } from "./name-list";

export const ABORT_COST = "Whoever aborts often has to wait to play again.";

const verbOf = ({ concession }: Prospects) => (concession === "abort" ? "Abort" : "Resign");

export function ConcedeButton({ visit }: { visit: Visit }) {
  const now = prospects.value;
  return now && now.concession !== "none" ? <Concede now={now} visit={visit} /> : null;
}

function Concede({ now, visit }: { now: Prospects; visit: Visit }) {
  // If aborting ends while the player reads, the button must not turn into a loss under them.
  const asked = useSignal("");
  const verb = verbOf(now);
  const close = () => (asked.value = "");
  const outdated = asked.value !== verb;
  return (
    <>
      <Action
        icon="flag"
        class="quiet concede-button"
        title={verb}
        onClick={() => (asked.value = verb)}
      >
        <span>{verb}</span>
      </Action>
      {asked.value && (
        <Modal title={`${asked.value} the match?`} onClose={close}>
          <p>{outdated ? tooLate(verb) : meaningOf(verb, visit)}</p>
          {!outdated && now.voters > 1 && <p>It ends only if your whole team agrees.</p>}
          <div class="dialog-choices">
            <Action
              class="danger"
              disabled={outdated}
              onClick={() => {
                endMatch(verb);
                close();
              }}
            >
              {asked.value}
            </Action>
            <button type="button" class="primary" onClick={close} autofocus>
              Keep playing
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}

function meaningOf(verb: string, { rated, room }: Visit): string {
  if (verb === "Abort") return `Nobody wins, and no rating changes. ${rated ? ABORT_COST : ""}`;
  if (inFixture.value) return "Your rivals win this tournament match. No rating changes.";
  const several = (gameNamed(room.game)?.teams?.most_sides ?? 2) > 2;
  const rest = several ? " If two or more sides are left, they play on." : "";
  const counts = several ? "last place" : "a loss";
  if (rated) return `It counts as ${counts}, just as leaving would. You stay in the room.${rest}`;
  const loss = several ? "You come last." : "Your rivals win.";
  return `${loss} The match is unrated, so no rating changes.${rest}`;
}

function tooLate(verb: string): string {
  return verb === "Resign"
    ? "The match can no longer be aborted. You can still resign."
    : "There is no need to resign: the match can now be aborted.";
}

/** They lie over the top of the game, so that nothing moves; on a phone they go above it. */
export function MatchAlerts({ visit }: { visit: Visit }) {
  const now = prospects.value;
  return (
    <div class="match-alerts" aria-live="polite">
      {now?.desertion && <RivalsGone {...now.desertion} at={now.at} />}
      {now && now.agreed.length > 0 && <Votes now={now} visit={visit} />}
    </div>
  );
}

export function rivalsHaveLeft({ rivals }: Desertion): string {
  return rivals === 1 ? "Your rival has left" : "Your rivals have left";
}

export function DesertionClock({ seconds, aborts, at }: Desertion & { at: number }) {
  return (
    <>
      Unless they come back, {aborts ? "the match is aborted" : "the win is yours"} in{" "}
      <Clock since={at} seconds={seconds} step={-1} />.
    </>
  );
}

function RivalsGone(desertion: Desertion & { at: number }) {
  const { seconds, aborts } = desertion;
  const due = aborts ? "It was too early for a result." : "You can play on, or end it now.";
  return (
    <section class="panel" aria-label={rivalsHaveLeft(desertion)}>
      <p>
        <strong>{rivalsHaveLeft(desertion)}</strong>
        <small>{seconds ? <DesertionClock {...desertion} /> : due}</small>
      </p>
      <Action
        class="primary"
        disabled={seconds > 0}
        onClick={() => endMatch(aborts ? "Abort" : "ClaimWin")}
      >
        {aborts ? "End the match" : "Claim the win"}
      </Action>
    </section>
  );
}

function Votes({ now, visit }: { now: Prospects; visit: Visit }) {
  const own = now.agreed.includes(visit.room.seat);
  const others = (visit.link.value.roster.value?.occupants ?? [])
    .filter(({ seat }) => seat !== visit.room.seat && now.agreed.includes(seat))
    .map(({ name }) => name);
  const verb = verbOf(now);
  return (
    <section class="panel" aria-label="Your team's vote" data-passive={!own}>
      <p>
        <span>
          <NameList names={own ? ["You", ...others] : others} />
          {own || others.length > 1 ? " want" : " wants"} to {verb.toLowerCase()}.
        </span>
        <small>
          {now.agreed.length} of {now.voters}.{" "}
          {own ? "Waiting for your team." : `To agree, press ${verb}.`}
        </small>
      </p>
      {own && <Action onClick={() => endMatch("PlayOn")}>Take back</Action>}
    </section>
  );
}
