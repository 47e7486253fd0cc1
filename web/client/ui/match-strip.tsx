/** After a match: the new ratings, the replay and the rematch. */

import { send } from "../connection";
import { me } from "../login";
import type { Rerating } from "../messages.gen";
import { replayPath } from "../replay/address";
import { inFixture } from "../stakes";
import type { Visit } from "../visit";
import { Action } from "./action";
import { FixtureStrip } from "./fixture-strip";
import { Icon, IconButton } from "./icons";
import { RatingChange, WhyUnmoved } from "./match-rating";
import { NameList } from "./name-list";

export function MatchStrip({ visit }: { visit: Visit }) {
  const finished = visit.news;
  if (finished?.type !== "Finished") return null;
  if (inFixture.value) return <FixtureStrip visit={visit} />;
  const { arranged, seat, key } = visit.room;
  const entitled = arranged && seat !== 0;
  const absentees = entitled ? visit.absentees : [];
  const title = visit.link.value.company.value === "rivals" ? "Match over" : "Finished";
  return (
    <section class="match-strip" aria-label={title}>
      {finished.ratings.length ? (
        <Ratings ratings={finished.ratings} resigned={visit.resigned.value} />
      ) : (
        <Heading title={title} visit={visit} />
      )}
      <div class="match-actions">
        {/* In this tab it would cost the player their seat, and with it the rematch. */}
        <a
          class="link-button"
          href={replayPath(finished.match, key)}
          target="_blank"
          rel="noopener"
        >
          <Icon name="play" />
          Watch the replay
        </a>
        {entitled && (
          <Action
            class="primary"
            disabled={absentees.length > 0 || finished.rematch.some(isOwn)}
            onClick={() => send({ type: "Rematch" })}
          >
            Rematch
          </Action>
        )}
        {!arranged && (
          <IconButton icon="close" label="Hide" onClick={() => (visit.match.value = null)} />
        )}
      </div>
      <p role="status">
        {absentees.length ? <Absence names={absentees} /> : <Wishes names={finished.rematch} />}
      </p>
    </section>
  );
}

const isOwn = (name: string) => name === me.value?.name;

function Heading({ title, visit }: { title: string; visit: Visit }) {
  const [aborted, resigned] = [visit.link.value.aborted.value, visit.resigned.value];
  if (resigned.length) {
    return (
      <h2 class="match-explained">
        {title}{" "}
        <small>
          <NameList names={resigned} /> resigned.
        </small>
      </h2>
    );
  }
  if (!aborted) return <h2>{title}</h2>;
  return (
    <h2 class="match-explained">
      Aborted <small>{aborted.detail} No rating has changed.</small>
    </h2>
  );
}

function Ratings({ ratings, resigned }: { ratings: Rerating[]; resigned: string[] }) {
  const ownFirst = ratings.toSorted((a, b) => Number(isOwn(b.name)) - Number(isOwn(a.name)));
  return (
    <ul aria-label="Ratings">
      {ownFirst.map(({ name, rating, change, walked_out }) => (
        <li key={name} data-own={isOwn(name)}>
          <bdi>{name}</bdi>{" "}
          {walked_out && (
            <span class="name-mark">{resigned.includes(name) ? "resigned" : "left"}</span>
          )}{" "}
          <RatingChange rating={rating} change={change} />
          {isOwn(name) && !change && <WhyUnmoved />}
        </li>
      ))}
    </ul>
  );
}

function Absence({ names }: { names: string[] }) {
  return (
    <>
      No rematch without <NameList names={names} />.
    </>
  );
}

function Wishes({ names }: { names: string[] }) {
  if (!names.length) return null;
  const others = names.filter((name) => !isOwn(name));
  const asked = others.length < names.length;
  return (
    <>
      <NameList names={asked ? ["You", ...others] : others} />
      {asked || others.length > 1 ? " want" : " wants"} a rematch.
      {asked && " Waiting for the others."}
    </>
  );
}
