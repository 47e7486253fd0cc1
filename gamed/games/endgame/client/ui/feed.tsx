/** Who hit whom. */

import type { Match, News } from "../model/match";
import { teamOf } from "../model/teams";
import { Named } from "./parts";

export function Feed({ match }: { match: Match }) {
  const shown = match.news.value.filter(
    (news) => news.type === "LifeLost" || news.kind === "life" || news.pilot === match.me.value,
  );
  return (
    <div class="endgame-feed" role="log" aria-label="Events">
      {shown.map((news) => (
        <p key={news.id}>
          <Story match={match} news={news} />
        </p>
      ))}
    </div>
  );
}

function Story({ match, news }: { match: Match; news: News }) {
  const who = <Named name={news.names[news.pilot]} pilot={news.pilot} />;
  if (news.type === "Collected") {
    const box = `${match.arena.value?.laws.box_booleits} booleits`;
    return (
      <>
        {who} took {news.kind === "life" ? "the extra life" : box}
      </>
    );
  }
  if (news.cause === "fire") return <>{who} touched the fire</>;
  if (news.cause === "burning") return <>{who} touched a burning asteroid</>;
  if (news.shooter === news.pilot) return <>{who} met their own booleit</>;
  const friendly = teamOf(news.shooter) === teamOf(news.pilot);
  return (
    <>
      <Named name={news.names[news.shooter]} pilot={news.shooter} /> hit {friendly && "team-mate "}
      {who}
    </>
  );
}
