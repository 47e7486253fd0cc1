import { signal, useSignal } from "@preact/signals";
import type { Profile } from "../api";
import { listen } from "../connection";
import { titleOf } from "../directory";
import { erasures } from "../erasures";
import { friendNamed } from "../friends";
import { me } from "../login";
import { linkedProfile, profilePath } from "../profile-link";
import { currentPath, ROOT } from "../root";
import { teammates } from "../situation";
import { Achievements } from "./achievements";
import { CopyField, ShareToggle } from "./copy-field";
import { Face } from "./face";
import { describeRoom } from "./friends";
import { History } from "./history";
import { Modal } from "./modal";
import { NameList } from "./name-list";
import { describeNeeds } from "./needs";
import { PlayerName } from "./player-name";
import { plural } from "./plural";
import { PresenceMark } from "./presence-mark";
import { ProfileActions } from "./profile-actions";
import { RatingGraph } from "./rating-graph";
import { TournamentWins } from "./tournament-wins";
import { useFetched } from "./use-fetched";
import { Waiting } from "./waiting";

const shown = signal(linkedProfile.peek());

export function showProfile(name: string): void {
  shown.value = name;
}

function close(): void {
  shown.value = linkedProfile.value = "";
  if (currentPath().startsWith("player/")) history.replaceState(null, "", ROOT);
}

export function ProfileDialog() {
  return shown.value ? <Shown key={shown.value} asked={shown.value} /> : null;
}

function Shown({ asked }: { asked: string }) {
  const profile = useFetched<Profile | null>(
    `players/${encodeURIComponent(asked)}`,
    null,
    `${erasures.value} ${teammates.value.includes(asked)}`,
  );
  const name = (typeof profile === "object" && profile?.name) || asked;
  const title = !profile ? (
    "No such player"
  ) : (
    <>
      <Face name={name} />
      <PlayerName name={name} />
    </>
  );
  return (
    <Modal title={title} onClose={close}>
      <Details profile={profile} />
    </Modal>
  );
}

function Details({ profile }: { profile: Profile | null | "loading" | "failed" }) {
  if (!profile) return <p role="alert">Nobody has that name. They may have changed it, or left.</p>;
  if (profile === "loading") return <Waiting>Fetching the profile</Waiting>;
  if (profile === "failed") return <p role="alert">The profile could not be loaded.</p>;
  return (
    <>
      <Presence {...profile} />
      {me.value && <ProfileActions profile={profile} onDone={close} />}
      <Ratings {...profile} />
      <TournamentWins wins={profile.tournament_wins} />
      <History {...profile} />
      <Achievements achievements={profile.achievements} />
    </>
  );
}

function Presence({ name, online, team }: Profile) {
  const sharing = useSignal(false);
  const friend = friendNamed(name);
  const others = team?.members.filter((member) => member !== name) ?? [];
  return (
    <>
      <p class="profile-presence">
        <PresenceMark online={friend?.online ?? online}>
          {friend?.room && describeRoom(friend.room)}
        </PresenceMark>
        <ShareToggle sharing={sharing} />
        {team && !others.length && <span>Looking for a team in {titleOf(team.game)}</span>}
        {team && others.length > 0 && (
          <span>
            Plays {titleOf(team.game)} with <NameList names={others} />
          </span>
        )}
      </p>
      {sharing.value && (
        <CopyField label="Link to this profile" text={location.origin + profilePath(name)} />
      )}
    </>
  );
}

function Ratings({ ratings, rating_history, needs }: Profile) {
  if (!ratings.length) return null;
  return (
    <ul class="rating-tiles" aria-label="Ratings">
      {ratings.map(({ game, rating, matches, wins }) => (
        <li key={game}>
          {titleOf(game)}
          <strong>{rating}</strong>
          <small>
            {plural(wins, "win")} in {plural(matches, "match", "matches")}
          </small>
          {needs[game] && <small class="needs">Listed after {describeNeeds(needs[game])}</small>}
          <RatingGraph title={titleOf(game)} points={rating_history[game] ?? []} />
        </li>
      ))}
    </ul>
  );
}

listen((event) => {
  if (event.type === "Entered" && event.arranged) close();
});
