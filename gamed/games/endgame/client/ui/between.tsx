/** The cards before and after a match. */

import type { Ending, Result } from "../messages.gen";
import type { Match } from "../model/match";
import { teamName } from "../model/teams";
import { NOBODY } from "../sim/world";
import { Feed } from "./feed";
import { Aim, Keys } from "./guide";
import { Emblem, Sheet } from "./parts";
import { TeamCards } from "./teams";

export function Gathering({ match }: { match: Match }) {
  const heading = match.me.value === null ? "The teams are gathering" : "Pick your team";
  return (
    <Sheet label="Teams">
      <header>
        <h2>{match.hosted ? heading : "The match is about to start"}</h2>
        <Aim />
      </header>
      <TeamCards match={match} />
      <Keys />
      <Actions match={match} start="Start" />
    </Sheet>
  );
}

export function ResultCard({ match, result }: { match: Match; result: Result }) {
  const aborted = match.aborted.value;
  const { winner, ending } = aborted ? { ...result, winner: NOBODY } : result;
  const drawn = winner === NOBODY;
  const headline = match.team.value === winner ? "You win!" : `${teamName(winner)} wins`;
  const reasons: Record<Ending, string> = {
    lives: `${drawn ? "Both teams" : teamName(1 - winner)} ran out of lives.`,
    time: `Time ran out, and ${teamName(winner)} had more lives.`,
    overtime: `${drawn ? "Both teams" : teamName(1 - winner)} lost a life in overtime.`,
    forfeit: `${drawn ? "Both teams" : teamName(1 - winner)} left or gave up.`,
  };
  return (
    <Sheet label="Result">
      <header class="endgame-verdict" data-team={winner}>
        {!drawn && <Emblem team={winner} />}
        <h2>{aborted ? "Match aborted" : drawn ? "A draw" : headline}</h2>
        {!aborted && <p>{reasons[ending]}</p>}
      </header>
      <Feed match={match} />
      <TeamCards match={match} />
      <Actions match={match} start="Play again" />
    </Sheet>
  );
}

function Actions({ match, start }: { match: Match; start: string }) {
  if (!match.hosted) return null;
  const { host, members } = match.crew.value;
  const leader = members.find(({ seat }) => host && seat === host);
  return (
    <>
      <footer>
        {match.hosting && (
          <button type="button" class="primary" onClick={() => match.send({ type: "Start" })}>
            {start}
          </button>
        )}
        <button type="button" onClick={() => match.host.invite()}>
          Invite friends
        </button>
      </footer>
      <small>
        {match.hosting ? (
          "Bots fill any free seats."
        ) : (
          <>
            Waiting for <bdi>{leader?.name ?? "a host"}</bdi> to start.
          </>
        )}
      </small>
    </>
  );
}
