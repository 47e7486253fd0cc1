import { useSignalEffect } from "@preact/signals";
import { loadGame } from "../game-link";
import { askForName, logInAgain, me, phase, removal } from "../login";
import { address, visit } from "../navigation";
import { readyCheck } from "../queue";
import { setTitle } from "../site";
import { team, waiting } from "../situation";
import { linkedTeam } from "../team-link";
import { shownName, shownTournament } from "../tournament/address";
import { callTitle } from "../tournament/entries";
import { AccountDialog } from "./account-dialog";
import { Dock } from "./dock";
import { Door, TeamDoor } from "./door";
import { Lobby } from "./lobby";
import { LoginDialog } from "./login-dialog";
import { Messenger } from "./messenger";
import { OtherGuests } from "./other-guests";
import { Banner, Toasts } from "./overlays";
import { ProfileDialog } from "./profile";
import { QuestionDialog } from "./question";
import { ReportDialog } from "./report-dialog";
import { Room } from "./room";
import { Solo } from "./solo";
import { TournamentDoor } from "./tournament-door";
import { WalkOutDialog } from "./walk-out";
import { Warnings } from "./warnings";

export function App() {
  useSignalEffect(() => {
    const page = shownTournament.value ? shownName.value : "";
    setTitle(address.value ? visit.value?.room.name : page);
    if (callTitle.value) document.title = callTitle.value;
    if (readyCheck.value?.answered === false) document.title = "Your match is ready!";
  });
  // On a slow link, the match would begin while its game was still loading.
  useSignalEffect(() => {
    const expected = waiting.value ?? team.value;
    if (expected) loadGame(expected.game).catch(console.error);
  });
  return (
    <>
      {phase.value === "known" && <Dock />}
      <Page />
      {phase.value === "known" && <Messenger />}
      <ProfileDialog />
      <ReportDialog />
      <AccountDialog />
      <LoginDialog />
      <WalkOutDialog />
      <QuestionDialog />
      <Warnings />
      <Banner />
      <Toasts />
    </>
  );
}

function Page() {
  if (phase.value === "replaced") return <Replaced />;
  if (phase.value === "removed") return <Removed />;
  if (linkedTeam.value && phase.value !== "known") return <TeamDoor />;
  if (!address.value) {
    return shownTournament.value ? <TournamentDoor address={shownTournament.value} /> : <Lobby />;
  }
  if (visit.value) return <Room key={visit.value.room.room} visit={visit.value} />;
  return <Door address={address.value} />;
}

function Removed() {
  return (
    <Solo title="You have been disconnected">
      <p dir="auto">{removal.value}</p>
      <button type="button" onClick={logInAgain}>
        Try again
      </button>
    </Solo>
  );
}

function Replaced() {
  return (
    <Solo title="You are playing somewhere else">
      <p>
        <bdi>{me.value?.name}</bdi> has logged in from another tab or device.
      </p>
      <button type="button" class="primary" onClick={logInAgain}>
        Play here
      </button>
      <button type="button" onClick={() => askForName()}>
        Play as someone else in this tab
      </button>
      <OtherGuests />
    </Solo>
  );
}
