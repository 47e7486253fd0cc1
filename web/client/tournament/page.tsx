/** The page at /tournament/ID. */

import "../ui/app"; // See bundle.py.
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { listen } from "../connection";
import { me, phase } from "../login";
import { goToPage } from "../navigation";
import { LOGO } from "../root";
import { site } from "../site";
import { roleOf } from "../staff";
import { IconButton } from "../ui/icons";
import { PlayerControls } from "../ui/player-controls";
import { SiteFooter } from "../ui/site-footer";
import { Solo } from "../ui/solo";
import { Waiting } from "../ui/waiting";
import { shownName, type TournamentAddress } from "./address";
import { Chat } from "./chat";
import type { Tournament } from "./documents";
import { entryIn } from "./entries";
import { Feed } from "./feed";
import { Heading, Rules } from "./heading";
import { LiveMatches } from "./live";
import { OwnPart } from "./own-part";
import { PairingDialog } from "./pairing-dialog";
import { Podium } from "./podium";
import type { Meeting } from "./results";
import { SignUp, waysIn } from "./sign-up";
import { useTools } from "./use-tools";
import { Views } from "./views";

let shownFeed: Feed | null = null;

export function TournamentPage({ address }: { address: TournamentAddress }) {
  const feed = useMemo(() => new Feed(address), [address.id, address.key]);
  useEffect(() => {
    shownFeed = feed;
    return feed.follow();
  }, [feed]);
  const [tournament, trouble] = [feed.tournament.value, feed.trouble.value];
  useEffect(() => {
    shownName.value = tournament?.name ?? "";
  }, [tournament?.name]);
  if (trouble === "missing") return <Missing />;
  return (
    <div class="event-page">
      <header>
        <IconButton icon="back" label="Back to the lobby" onClick={() => goToPage(null)} />
        <span class="wordmark">
          <img src={LOGO} alt="" width="30" height="30" />
          <bdi>{site.name}</bdi>
        </span>
        <PlayerControls />
      </header>
      {/* Someone with a socket has the banner for this. */}
      <div class="full-sign" role="status">
        {trouble && !me.value && <p class="panel">The server is not answering. Trying again…</p>}
      </div>
      {tournament ? (
        <Contents tournament={tournament} feed={feed} address={address} />
      ) : (
        <Waiting>Fetching the tournament</Waiting>
      )}
      {tournament && <SiteFooter />}
    </div>
  );
}

interface ContentsProps {
  tournament: Tournament;
  feed: Feed;
  address: TournamentAddress;
}

function Contents({ tournament, feed, address }: ContentsProps) {
  const picked = useSignal<Meeting | null>(null);
  const entry = entryIn(tournament.id);
  const entered = entry && entry.stage !== "none";
  const view = { tournament, live: feed.live.value, own: entry?.team };
  // An entrant's or a director's key signs up, even if they came by a link for watching.
  const door = { ...address, key: entry?.key || address.key };
  // Unlike the entry, this lasts through a reconnection. Its hour after the end is the chat's.
  const directs = tournament.director === me.value?.name && tournament.chat !== "";
  const moderates = !directs && !!roleOf(me.value?.name);
  const tools = useTools(directs || moderates);
  const pick = (meeting: Meeting) => (picked.value = meeting);
  // A director seldom plays, and so gets it last.
  const signUp = !entered && !isDue(tournament) && waysIn(tournament, door).length > 0 && (
    <SignUp tournament={tournament} address={door} />
  );
  return (
    <main>
      <Heading tournament={tournament} feed={feed} />
      <div class="event-main">
        {tournament.podium.length > 0 && <Podium tournament={tournament} />}
        {tools && directs && (
          <tools.Desk tournament={tournament} feed={feed} signUpKey={door.key} onPick={pick} />
        )}
        {entered && <OwnPart tournament={tournament} entry={entry} />}
        {!directs && signUp}
        <LiveMatches {...view} />
        <Views {...view} onPick={pick} />
        {directs && signUp}
      </div>
      <aside>
        {tournament.chat && <Chat name={tournament.chat} />}
        <Rules tournament={tournament} />
        {tools && moderates && <tools.Moderation tournament={tournament} feed={feed} />}
      </aside>
      {picked.value && (
        <PairingDialog {...view} meeting={picked.value} onClose={() => (picked.value = null)}>
          {tools && directs && <tools.Rulings tournament={tournament} meeting={picked.value} />}
        </PairingDialog>
      )}
    </main>
  );
}

/** Whether the player's entry may be yet to arrive, so that no offer to sign up flashes by. */
function isDue({ teams }: Tournament): boolean {
  const name = me.value?.name;
  if (!name) return phase.value === "known";
  return teams.some(({ members }) => members.some((place) => place.taken && place.name === name));
}

function Missing() {
  return (
    <Solo title="There is no such tournament">
      <p>It is no longer kept, or the link is not whole.</p>
      <button type="button" class="primary" onClick={() => goToPage(null)}>
        Go to the lobby
      </button>
    </Solo>
  );
}

listen((event) => {
  const changed = event.type === "TournamentSaved" || event.type === "TournamentEntry";
  if (changed && event.tournament === shownFeed?.address.id) shownFeed.refresh();
});
