/** What is shown while a room gathers: the teams, or a newcomer's way to their first match. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Director } from "../director";
import type { Arena } from "../messages.gen";
import { peopleIn } from "../model/match";
import { flown, guided } from "../model/preferences";
import { Gathering } from "../ui/between";
import { Aim, HelpCard } from "../ui/guide";
import { Icon, Sheet } from "../ui/parts";
import { Flight, placeReached } from "./flight";
import { LESSONS } from "./lessons";

export function Briefing({ director, arena }: { director: Director; arena: Arena }) {
  const { match, grip, rig, stage } = director;
  // Whoever has pressed a button here starts the match by another, and not by itself.
  const asked = useSignal(false);
  const able = stage !== null && match.hosted && match.me.value !== null;
  const brief = able && match.hosting ? match.brief.value : null;
  const reached = able ? (placeReached(match) ?? (brief?.flight ? 0 : null)) : null;
  const due = reached !== null && reached in LESSONS;
  const ready = brief && reached === null && flown.value && guided.value && !asked.value;

  const fly = (place: number) => new Flight(match, arena, rig.head, place).begin();
  const start = () => match.send({ type: "Start" });
  useEffect(() => {
    if (due) fly(reached);
    else if (ready) start();
  }, [due, brief]);

  function accept() {
    fly(0);
    grip.take();
  }

  function decline() {
    [asked.value, flown.value] = [true, 1];
  }

  function play() {
    [asked.value, guided.value] = [true, 1];
    start();
    grip.take();
  }

  if (due || ready) return null;
  if (!brief) {
    const keepsNobody = !match.hosting || peopleIn(match.crew.value) === 1;
    return (
      <>
        <Gathering match={match} />
        {able && !flown.value && keepsNobody && (
          <button type="button" class="endgame-offer" onClick={accept}>
            New here? Take a first flight while you wait
          </button>
        )}
      </>
    );
  }
  if (reached === LESSONS.length) return <Wings onPlay={play} />;
  if (flown.value) return <HelpCard director={director} onPlay={play} />;
  return <Offer onAccept={accept} onDecline={decline} />;
}

function Offer({ onAccept, onDecline }: Record<"onAccept" | "onDecline", () => void>) {
  return (
    <Sheet label="First flight">
      <header>
        <h2>New to Endgame?</h2>
        <p>Learn to fly in about two minutes, with nobody shooting at you. The bots will wait.</p>
      </header>
      <footer>
        <button type="button" class="primary" onClick={onAccept}>
          Take a first flight
        </button>
        <button type="button" onClick={onDecline}>
          Skip
        </button>
      </footer>
    </Sheet>
  );
}

function Wings({ onPlay }: { onPlay: () => void }) {
  return (
    <Sheet label="First flight finished">
      <header class="endgame-verdict endgame-wings">
        <svg viewBox="-30 -12 60 24" aria-hidden="true">
          <path d="M0-9l6 8-6 11-6-11ZM8-5l21-4-4 5-15 3ZM10 1l13-2-4 5-12 2ZM-8-5l-21-4 4 5 15 3ZM-10 1l-13-2 4 5 12 2Z" />
        </svg>
        <h2>You can fly!</h2>
        <Aim />
      </header>
      <p class="endgame-tip">
        <Icon name="flame" /> Heading for the fire? Look away from it and boost. That works in
        flight too.
      </p>
      <footer>
        <button type="button" class="primary" onClick={onPlay}>
          Play a match
        </button>
      </footer>
    </Sheet>
  );
}
