/** The dock's cards for quick play: the wait, and the ready check. */

import { useEffect, useRef, useState } from "preact/hooks";
import { send } from "../connection";
import { gameNamed, titleOf } from "../directory";
import type { ReadyCheck, Waiting } from "../messages.gen";
import { answerReadyCheck, queueCount, readyCheck } from "../queue";
import { playBots } from "../quick-rooms";
import { LOGO } from "../root";
import { isCaptain, situationTime, team, waitingMode } from "../situation";
import { Action } from "./action";
import { Clock } from "./clock";
import { Icon } from "./icons";
import { Modal } from "./modal";
import { NameList } from "./name-list";
import { useSettled } from "./use-settled";

type Heard = { at: number };

/** An arranged match starts at once, so whoever is alone gets the game's own way to meet bots. */
function takeBots(name: string): void {
  const game = gameNamed(name);
  const plain = !team.value?.formed && !waitingMode.value;
  if (game && plain && Object.keys(game.bots_options).length > 0) {
    send({ type: "Unqueue" });
    playBots(game);
  } else send({ type: "TakeBots" });
}

export function WaitCard({ game, seconds, bots }: Waiting) {
  // It is there before it works, so that it does not come under a thumb that is stopping the wait.
  const offered = isCaptain.value || !team.value?.formed;
  const checking = readyCheck.value !== null;
  return (
    <article class="panel dock-card wait-card" aria-label="Quick play">
      <img src={LOGO} alt="" />
      <div>
        <strong>Finding a match in {waitingMode.value || titleOf(game)}</strong>
        <small>{checking ? "A match is found." : <Crowd />}</small>
      </div>
      <Clock since={situationTime.value} seconds={seconds} step={1} />
      <footer>
        {offered && (
          <Action
            icon="bot"
            class="primary"
            disabled={checking || !bots}
            onClick={() => takeBots(game)}
          >
            Play bots now
          </Action>
        )}
        <Action onClick={() => send({ type: "Unqueue" })}>Stop waiting</Action>
      </footer>
    </article>
  );
}

function Crowd() {
  if (!queueCount.value) return <>Matching by rating.</>;
  const { game, waiting, needs, away } = queueCount.value;
  if (away.length) {
    return (
      <>
        Waiting for <NameList names={away} /> to come back.
      </>
    );
  }
  const sizes = gameNamed(game)?.teams;
  const full = sizes ? (needs / sizes.least_sides) * sizes.most_sides : needs;
  if (needs <= waiting && waiting < full) return <>{`${waiting} of up to ${full} players`}</>;
  // There are enough, but their ratings, their teams or a block keep them apart.
  const state = waiting < needs ? `${waiting} of ${needs} players` : "No fit yet";
  return <>{`${state} · ${waiting} waiting`}</>;
}

/** An open dialog would hide the card and keep taps from it, so then it comes in one of its own. */
export function ReadyPrompt(check: ReadyCheck & Heard) {
  const [covered, cover] = useState(() => document.querySelector("dialog:modal") !== null);
  if (!covered || check.answered) return <ReadyCard {...check} />;
  return (
    <Modal title="Quick play" onClose={() => cover(false)}>
      <ReadyCard {...check} />
    </Modal>
  );
}

function ReadyCard({ game, seconds, at, players, ready, answered }: ReadyCheck & Heard) {
  const card = useRef<HTMLElement>(null);
  const settled = useSettled();
  const resting = answered || !settled;
  // The card and not its button, so that no key that was meant for something else answers.
  useEffect(() => {
    const busy = document.querySelector(".room-page, :is(input, textarea):focus");
    if (!busy || card.current?.closest("dialog")) card.current?.focus();
  }, []);
  return (
    <article ref={card} class="panel dock-card ready-card" aria-label="Ready check" tabIndex={-1}>
      <Icon name="swords" />
      <div>
        <strong>Your {waitingMode.value || titleOf(game)} match is ready</strong>
        <small>
          {ready} of {players} ready. {answered ? "Waiting for the others." : "Are you?"}
        </small>
      </div>
      <Clock since={at} seconds={seconds} step={-1} />
      <footer>
        <Action class="primary" disabled={resting} onClick={() => answerReadyCheck(true)}>
          I'm ready
        </Action>
        <Action disabled={resting} onClick={() => answerReadyCheck(false)}>
          Not now
        </Action>
      </footer>
    </article>
  );
}
