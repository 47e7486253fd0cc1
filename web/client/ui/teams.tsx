import { useSignal } from "@preact/signals";
import { browsedGame, browseGame, browseTeams, formedTeams, seekingTeams } from "../browsing";
import { teamUpGames, titleOf } from "../directory";
import { me } from "../login";
import type { Team, Teams } from "../messages.gen";
import { ask, hasAsked, mayChallenge, team as ownTeam } from "../situation";
import { Action } from "./action";
import { ChallengeDialog } from "./challenge";
import { GameSwitch } from "./game-switch";
import { Pager } from "./pager";
import { PlayerButton } from "./player-button";

/** Other people's teams: those to join, and those to challenge. */
export function TeamLists() {
  const games = [{ name: "", title: "All" }, ...teamUpGames.value];
  const lists = [
    <TeamList key="seeking" title="Looking for team-mates" page={seekingTeams.value}>
      Nobody is looking. Team up, and others will find you here.
    </TeamList>,
    <TeamList key="formed" title="Ready for a challenge" page={formedTeams.value}>
      No other team is ready yet.
    </TeamList>,
  ];
  return (
    <section class="lobby-teams" aria-labelledby="teams-heading">
      <header>
        <h2 id="teams-heading">Teams</h2>
        <GameSwitch games={games} chosen={browsedGame.value} onChoose={browseGame} />
      </header>
      <div>{ownTeam.value?.formed ? lists.reverse() : lists}</div>
    </section>
  );
}

interface TeamListProps {
  title: string;
  page: Teams | null;
  /** What an empty list says. */
  children: string;
}

function TeamList({ title, page, children }: TeamListProps) {
  const rivals = page?.formed === true;
  const teams = page?.teams.filter((team) => !(rivals && isOwn(team)));
  return (
    <section class="panel team-list" aria-label={title}>
      <h3>{title}</h3>
      {teams?.length === 0 && <p>{children}</p>}
      <ul>
        {teams?.map((team) => (
          <Row key={captainOf(team)} team={team} rival={rivals} />
        ))}
      </ul>
      {page && <Pager {...page} onTurn={(to) => browseTeams(rivals, to)} />}
    </section>
  );
}

function isOwn({ members }: Team): boolean {
  return members.some(({ name }) => name === me.value?.name);
}

function captainOf({ members }: Team): string {
  return members[0]?.name ?? "";
}

function Row({ team, rival }: { team: Team; rival: boolean }) {
  const { game, members, capacity } = team;
  const rating = Math.round(members.reduce((sum, { rating }) => sum + rating, 0) / members.length);
  const own = isOwn(team);
  return (
    <li>
      <div>
        {members.map(({ name }) => (
          <PlayerButton key={name} name={name} />
        ))}
        <small>
          {titleOf(game)} · {members.length} of {capacity} · rating {rating}
        </small>
      </div>
      {own && <span class="name-mark you">yours</span>}
      {rival && mayChallenge(team) && <Challenge team={team} />}
      {!own && !rival && <Join team={team} />}
    </li>
  );
}

function Join({ team }: { team: Team }) {
  const captain = captainOf(team);
  const asked = hasAsked("join", captain);
  return (
    <Action
      aria-label={`Ask to join ${captain}`}
      aria-busy={asked}
      onClick={() => ask("join", captain)}
    >
      {asked ? "Asked" : "Ask to join"}
    </Action>
  );
}

function Challenge({ team }: { team: Team }) {
  const choosing = useSignal(false);
  const captain = captainOf(team);
  const asked = hasAsked("challenge", captain);
  return (
    <span>
      <Action
        class="primary"
        aria-label={`Challenge ${captain}`}
        aria-busy={asked}
        onClick={() => ask("challenge", captain)}
      >
        {asked ? "Asked" : "Challenge"}
      </Action>
      <Action
        icon="sliders"
        class="quiet icon-only"
        title="Challenge with options"
        aria-label={`Options for a challenge to ${captain}`}
        disabled={asked}
        onClick={() => (choosing.value = true)}
      />
      {choosing.value && (
        <ChallengeDialog
          game={team.game}
          captain={captain}
          onClose={() => (choosing.value = false)}
        />
      )}
    </span>
  );
}
