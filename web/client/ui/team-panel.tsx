import { useEffect, useRef } from "preact/hooks";
import { send } from "../connection";
import { withTeam } from "../conversations";
import { gameNamed, teamUpGames, titleOf } from "../directory";
import { me } from "../login";
import type { Member, Team } from "../messages.gen";
import { notify } from "../notices";
import { isCaptain, queueFor, teamLink, waiting } from "../situation";
import { Action } from "./action";
import { GameSwitch } from "./game-switch";
import { Icon } from "./icons";
import { PlayerButton } from "./player-button";
import { Thread } from "./thread";

export function TeamPanel({ team }: { team: Team }) {
  const panel = useRef<HTMLElement>(null);
  // The button that made the team is gone or disabled by now, and may be a screen below.
  useEffect(() => {
    panel.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    const adrift = document.activeElement?.matches("body, :disabled");
    if (adrift) panel.current?.focus({ preventScroll: true });
  }, []);
  const { game, members, capacity } = team;
  const fitting = teamUpGames.value.filter(({ teams }) => teams && teams.most >= members.length);
  const choosing = isCaptain.value && fitting.length > 1;
  return (
    <section ref={panel} class="panel team-panel" aria-label="Your team" tabIndex={-1}>
      <header>
        <h2>Your {!choosing && titleOf(game)} team</h2>
        {choosing && (
          <GameSwitch
            games={fitting}
            chosen={game}
            onChoose={(game) => send({ type: "Seek", game })}
          />
        )}
      </header>
      <div>
        <ul aria-label="Members">
          {members.map((member, place) => (
            <Row key={member.name} member={member} captain={place === 0} />
          ))}
        </ul>
        {teamLink.value && members.length < capacity && <Link urgent={!team.formed} />}
        <NextStep {...team} />
      </div>
      {withTeam.value && <Thread conversation={withTeam.value} />}
    </section>
  );
}

function Row({ member: { name, rating, away }, captain }: { member: Member; captain: boolean }) {
  return (
    <li>
      <PlayerButton name={name}>
        <small>{rating}</small>
        {captain && <span class="name-mark">captain</span>}
        {away && <span class="name-mark away">away</span>}
      </PlayerButton>
      {isCaptain.value && name !== me.value?.name && (
        <>
          <Action
            icon="crown"
            class="quiet icon-only"
            title="Make captain"
            aria-label={`Make ${name} captain`}
            onClick={() => send({ type: "Promote", name })}
          />
          <Action
            icon="close"
            class="quiet icon-only"
            title="Remove from the team"
            aria-label={`Remove ${name}`}
            onClick={() => send({ type: "Dismiss", name })}
          />
        </>
      )}
    </li>
  );
}

function Link({ urgent }: { urgent: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  const shares = "share" in navigator && matchMedia("(pointer: coarse)").matches;

  async function copy() {
    try {
      await navigator.clipboard.writeText(teamLink.value);
      notify("Team link copied. Send it to a friend.");
    } catch {
      // A page served over plain HTTP, as on a home network, has no clipboard.
      input.current?.focus();
      notify("Copy the selected link, and send it to a friend.");
    }
  }

  function share() {
    navigator.share({ url: teamLink.value }).catch(({ name }) => {
      if (name !== "AbortError") void copy();
    });
  }

  return (
    <div class="team-link">
      <input
        ref={input}
        aria-label="Link to your team"
        value={teamLink.value}
        onFocus={(event) => event.currentTarget.select()}
        readOnly
      />
      <button type="button" class={urgent ? "primary" : undefined} onClick={shares ? share : copy}>
        <Icon name="link" />
        {shares ? "Share link" : "Copy link"}
      </button>
    </div>
  );
}

function adviceFor(formed: boolean): string {
  if (!formed) return "Send the link to a friend, or pick someone who is online and invite them.";
  if (!isCaptain.value) return "Your captain finds a match, or challenges a team.";
  return "Find a match by rating, or challenge a team below.";
}

function NextStep({ game, formed }: Team) {
  const modes = formed && isCaptain.value ? ["", ...(gameNamed(game)?.modes ?? [])] : [];
  return (
    <footer>
      <p>{adviceFor(formed)}</p>
      {modes.map((mode) => (
        <Action
          key={mode}
          icon="bolt"
          class={mode ? "" : "primary"}
          disabled={waiting.value !== null}
          onClick={() => queueFor(game, mode)}
        >
          {mode || "Find a match"}
        </Action>
      ))}
      <Action onClick={() => send({ type: "Quit" })}>
        {formed ? "Leave the team" : "Stop looking"}
      </Action>
    </footer>
  );
}
