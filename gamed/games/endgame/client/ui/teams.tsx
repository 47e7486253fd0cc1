/** The teams and their players: in the shell's side panel, and on the cards between matches. */

import type { Member } from "../messages.gen";
import type { Match } from "../model/match";
import { pilotsOf, TEAMS, teamName, teamOf } from "../model/teams";
import { Emblem } from "./parts";

export function Rosters({ match }: { match: Match }) {
  return (
    <>
      {TEAMS.map((team) => (
        <Roster key={team} match={match} team={team} members={match.crew.value.members} />
      ))}
    </>
  );
}

/** After a match the tables keep its line-up, while the buttons are for the next. */
export function TeamCards({ match }: { match: Match }) {
  const me = match.me.value;
  const shown = (match.finishers.value ?? match.crew.value).members;
  return (
    <div class="endgame-teams">
      {TEAMS.map((team) => {
        const members = pilotsOf(team).map((pilot) => match.crew.value.members[pilot]);
        const full = members.every((member) => member?.seat && !member.bot);
        const choose = () => match.send({ type: "Choose", team });
        return (
          <section key={team}>
            <Roster match={match} team={team} members={shown} />
            {me !== null && teamOf(me) === team && match.team.value !== team && (
              <p role="status">You are {teamName(team)} in the next match.</p>
            )}
            {match.hosted && me !== null && teamOf(me) !== team && (
              <button type="button" disabled={full} onClick={choose}>
                {full ? "Full" : `Join ${teamName(team)}`}
              </button>
            )}
          </section>
        );
      })}
    </div>
  );
}

function Roster({ match, team, members }: { match: Match; team: number; members: Member[] }) {
  const scored = match.arena.value?.phase !== "gathering";
  return (
    <table class="endgame-roster" data-team={team} aria-label={teamName(team)}>
      <thead>
        <tr>
          <th scope="col">
            <Emblem team={team} /> {teamName(team)}
          </th>
          {scored && <th scope="col">Hits</th>}
          {scored && <th scope="col">Deaths</th>}
        </tr>
      </thead>
      <tbody>
        {pilotsOf(team).map((pilot) => {
          const member = members[pilot];
          return (
            <tr key={pilot}>
              <th scope="row">
                {member?.name ? <Name match={match} member={member} /> : <small>Free seat</small>}
              </th>
              {scored && <td>{member?.hits}</td>}
              {scored && <td>{member?.deaths}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Name({ match, member }: { match: Match; member: Member }) {
  const { seat, name, bot } = member;
  const mark = bot ? "bot" : !seat ? "left" : match.away.value.includes(seat) && "away";
  return (
    <span class="seat-name">
      {bot ? (
        <bdi>{name}</bdi>
      ) : (
        <button type="button" onClick={() => match.host.showProfile(name)}>
          <bdi>{name}</bdi>
        </button>
      )}
      {match.isOwn(seat) && <span class="name-mark you">you</span>}
      {mark && <span class="name-mark">{mark}</span>}
    </span>
  );
}
