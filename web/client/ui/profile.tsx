import { signal } from "@preact/signals";
import type { Profile } from "../api";
import { listen } from "../connection";
import { titleOf } from "../directory";
import { me } from "../login";
import { Achievements } from "./achievements";
import { Face } from "./face";
import { History } from "./history";
import { Modal } from "./modal";
import { NameList } from "./name-list";
import { describeNeeds } from "./needs";
import { PlayerName } from "./player-name";
import { plural } from "./plural";
import { ProfileActions } from "./profile-actions";
import { useFetched } from "./use-fetched";
import { Waiting } from "./waiting";

const shown = signal("");

export function showProfile(name: string): void {
  shown.value = name;
}

function close(): void {
  shown.value = "";
}

export function ProfileDialog() {
  const name = shown.value;
  if (!name) return null;
  const title = (
    <>
      <Face name={name} />
      <PlayerName name={name} />
    </>
  );
  return (
    <Modal key={name} title={title} onClose={close}>
      <Details name={name} />
    </Modal>
  );
}

function Details({ name }: { name: string }) {
  const profile = useFetched<Profile>(`players/${encodeURIComponent(name)}`);
  if (profile === "loading") return <Waiting>Fetching the profile</Waiting>;
  if (profile === "failed") return <p role="alert">The profile could not be loaded.</p>;
  return (
    <>
      <Presence {...profile} />
      {me.value && <ProfileActions profile={profile} onDone={close} />}
      <Ratings {...profile} />
      <History {...profile} />
      <Achievements achievements={profile.achievements} />
    </>
  );
}

function Presence({ name, online, team }: Profile) {
  const others = team?.members.filter((member) => member !== name) ?? [];
  return (
    <p class="profile-presence">
      <span class={online ? "presence online" : "presence"}>{online ? "Online" : "Offline"}</span>
      {team && !others.length && <span>Looking for a team in {titleOf(team.game)}</span>}
      {team && others.length > 0 && (
        <span>
          Plays {titleOf(team.game)} with <NameList names={others} />
        </span>
      )}
    </p>
  );
}

function Ratings({ ratings, needs }: Profile) {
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
        </li>
      ))}
    </ul>
  );
}

listen((event) => {
  if (event.type === "Entered" && event.arranged) close();
});
