import { blocked, hasPassword, setBlocked } from "../account";
import type { Profile } from "../api";
import { writeTo } from "../conversations";
import { teamUpGames, titleOf } from "../directory";
import { friendNamed } from "../friends";
import { me } from "../login";
import { question } from "../question";
import { startReport } from "../reports";
import {
  ask,
  inviteToTeam,
  isCaptain,
  isolated,
  mayChallenge,
  team,
  teammates,
} from "../situation";
import { showAccount } from "./account-dialog";
import { Action } from "./action";
import { DuelButton } from "./duel";
import { BefriendButton, PartButton } from "./friend-actions";
import { JoinButton } from "./friends";

interface ActionsProps {
  profile: Profile;
  /** What follows is shown outside the profile, which has to make way. */
  onDone: () => void;
}

export function ProfileActions({ profile, onDone }: ActionsProps) {
  const { name } = profile;
  if (name === me.value?.name) return <OwnActions onDone={onDone} />;
  const isBlocked = blocked.value.includes(name);
  function report() {
    onDone();
    startReport({ type: "ReportPlayer", name });
  }
  return (
    <>
      {/* A block leaves these in their places, so that nothing slides under the thumb. */}
      <fieldset class="profile-actions" disabled={isBlocked}>
        <Friendly profile={profile} onDone={onDone} />
        {profile.online && <Approaches profile={profile} onDone={onDone} />}
      </fieldset>
      <div class="profile-partings">
        <Action
          icon="block"
          class="quiet"
          onClick={() => (isBlocked ? setBlocked(name, false) : block(name))}
        >
          {isBlocked ? "Unblock" : "Block"}
        </Action>
        <Action icon="flag" class="quiet" onClick={report}>
          Report
        </Action>
        <PartButton name={name} />
        {isBlocked && <small>Their chat, messages and requests do not reach you.</small>}
      </div>
    </>
  );
}

/** Asks first if it would end something that unblocking does not bring back. */
function block(name: string): void {
  const action = () => setBlocked(name, true);
  const ties = [friendNamed(name) && "friends", teammates.value.includes(name) && "team-mates"];
  const lost = ties.filter(Boolean).join(" or ");
  const [title, text] = [`Block ${isolated(name)}?`, `You will no longer be ${lost}.`];
  if (lost) question.value = { title, text, yes: "Block", no: "Not now", action };
  else action();
}

function OwnActions({ onDone }: Pick<ActionsProps, "onDone">) {
  function open() {
    onDone();
    showAccount();
  }
  return (
    <div class="profile-actions">
      <Action icon="lock" onClick={open}>
        Account
      </Action>
      <small>
        {hasPassword.value
          ? "Your name, password and data."
          : "Add a password to play from other devices."}
      </small>
    </div>
  );
}

/** What does not need them to be here. */
function Friendly({ profile: { id, name }, onDone }: ActionsProps) {
  const room = friendNamed(name)?.room;
  function write() {
    onDone();
    writeTo(id, name);
  }
  return (
    <>
      <Action icon="mail" onClick={write}>
        Message
      </Action>
      <BefriendButton name={name} />
      {room && <JoinButton name={name} room={room} onDone={onDone} />}
    </>
  );
}

/** Without a team of one's own, inviting starts one. */
function gamesToInviteTo(theirs: Profile["team"]): string[] {
  const own = team.value;
  if (own) return isCaptain.value && own.members.length < own.capacity ? [own.game] : [];
  return theirs ? [theirs.game] : teamUpGames.value.map(({ name }) => name);
}

function Approaches({ profile: { name, team: theirs }, onDone }: ActionsProps) {
  const stranger = !teammates.value.includes(name);
  const games = stranger ? gamesToInviteTo(theirs) : [];
  const closing = (action: () => void) => () => {
    onDone();
    action();
  };
  return (
    <>
      {stranger && theirs && mayChallenge(theirs) && (
        <Action icon="swords" class="primary" onClick={closing(() => ask("challenge", name))}>
          Challenge
        </Action>
      )}
      <DuelButton name={name} onDone={onDone} />
      {stranger && theirs && theirs.members.length < theirs.capacity && (
        <Action icon="people" onClick={closing(() => ask("join", name))}>
          Ask to join
        </Action>
      )}
      {games.length > 0 && (
        <div class="profile-invitations">
          <small>Invite to a team</small>
          {games.map((game) => (
            <Action
              key={game}
              aria-label={`Invite to ${titleOf(game)}`}
              onClick={closing(() => inviteToTeam(name, game))}
            >
              {titleOf(game)}
            </Action>
          ))}
        </div>
      )}
    </>
  );
}
