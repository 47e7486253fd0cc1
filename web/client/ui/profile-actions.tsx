import { blocked, hasPassword, setBlocked } from "../account";
import type { Profile } from "../api";
import { writeTo } from "../conversations";
import { teamGames, titleOf } from "../directory";
import { friendNamed } from "../friends";
import { me } from "../login";
import { startReport } from "../reports";
import { ask, inviteToTeam, isCaptain, mayChallenge, team, teammates } from "../situation";
import { showAccount } from "./account-dialog";
import { Action } from "./action";
import { DuelButton } from "./duel";
import { BefriendButton, PartButton } from "./friend-actions";
import { JoinButton } from "./friends";
import { TicketSection } from "./ticket";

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
    <div class="profile-actions">
      {!isBlocked && <Friendly profile={profile} onDone={onDone} />}
      {profile.online && !isBlocked && <Approaches profile={profile} onDone={onDone} />}
      <Action icon="block" class="quiet" onClick={() => setBlocked(name, !isBlocked)}>
        {isBlocked ? "Unblock" : "Block"}
      </Action>
      <Action icon="flag" class="quiet" onClick={report}>
        Report
      </Action>
      <PartButton name={name} />
      {isBlocked && <small>Their chat, messages and requests do not reach you.</small>}
    </div>
  );
}

function OwnActions({ onDone }: Pick<ActionsProps, "onDone">) {
  function open() {
    onDone();
    showAccount();
  }
  return (
    <>
      <div class="profile-actions">
        <Action icon="lock" onClick={open}>
          Account
        </Action>
        {!hasPassword.value && <small>Add a password to play from other devices.</small>}
      </div>
      <TicketSection />
    </>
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
  return theirs ? [theirs.game] : teamGames.value.map(({ name }) => name);
}

function Approaches({ profile: { name, team: theirs }, onDone }: ActionsProps) {
  const stranger = !teammates.value.includes(name);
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
      {stranger &&
        gamesToInviteTo(theirs).map((game) => (
          <Action key={game} icon="plus" onClick={closing(() => inviteToTeam(name, game))}>
            Invite to {titleOf(game)}
          </Action>
        ))}
    </>
  );
}
