/** After a match: the new ratings, the replay and the rematch. */

import { send } from "../connection";
import { me } from "../login";
import type { Finished, Rerating } from "../messages.gen";
import { replayPath } from "../replay/address";
import type { Visit } from "../visit";
import { Icon, IconButton } from "./icons";
import { RatingChange } from "./match-rating";

const NAMES = new Intl.ListFormat("en-GB");

export function MatchStrip({ visit }: { visit: Visit }) {
  const finished = visit.match.value;
  if (finished?.type !== "Finished") return null;
  const { arranged, seat, key } = visit.room;
  return (
    <section class="match-strip" aria-label="Match over">
      {finished.ratings.length ? <Ratings ratings={finished.ratings} /> : <h2>Match over</h2>}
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
        {arranged && seat !== 0 && <RematchButton finished={finished} />}
        {!arranged && (
          <IconButton icon="close" label="Hide" onClick={() => (visit.match.value = null)} />
        )}
      </div>
      <p role="status">{finished.rematch.length > 0 && <Wishes names={finished.rematch} />}</p>
    </section>
  );
}

const isOwn = (name: string) => name === me.value?.name;

function Ratings({ ratings }: { ratings: Rerating[] }) {
  const ownFirst = ratings.toSorted((a, b) => Number(isOwn(b.name)) - Number(isOwn(a.name)));
  return (
    <ul aria-label="Ratings">
      {ownFirst.map(({ name, rating, change, walked_out }) => (
        <li key={name} data-own={isOwn(name)}>
          <bdi>{name}</bdi> {walked_out && <span class="name-mark">left</span>}{" "}
          <RatingChange rating={rating} change={change} />
        </li>
      ))}
    </ul>
  );
}

function RematchButton({ finished }: { finished: Finished }) {
  const asked = finished.rematch.some(isOwn);
  return (
    <button
      type="button"
      class="primary"
      disabled={asked}
      onClick={() => send({ type: "Rematch" })}
    >
      Rematch
    </button>
  );
}

function Wishes({ names }: { names: string[] }) {
  const others = names.filter((name) => !isOwn(name));
  const asked = others.length < names.length;
  const parts = NAMES.formatToParts(asked ? ["You", ...others] : others);
  return (
    <>
      {parts.map(({ type, value }) =>
        type === "element" ? <bdi key={value}>{value}</bdi> : value,
      )}
      {asked || others.length > 1 ? " want" : " wants"} a rematch.
      {asked && " Waiting for the others."}
    </>
  );
}
