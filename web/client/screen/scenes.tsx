/** What fills a big screen: before the start, in a round, between rounds and at the end. */

import type { GameLink } from "../game-link";
import type { ScreenTable } from "../messages.gen";
import { tournamentPath } from "../tournament/address";
import { QrCode } from "../tournament/qr-code";
import { withMinutes } from "../ui/clock";
import { Cover } from "../ui/cover";
import { Icon } from "../ui/icons";
import { plural } from "../ui/plural";
import { SideMark } from "../ui/sides";
import { Stage } from "../ui/stage";
import { usePage } from "./display";
import { Bracket, bracketFits, Pairings } from "./pairings";
import type { Show } from "./show";
import { Standings } from "./standings";
import { TeamName } from "./team-name";

const PLACES = ["1st", "2nd", "3rd"];

interface Props {
  show: Show;
  table: ScreenTable;
}

export function SignUp({ show, table }: Props) {
  const { tournament, key } = show.address;
  const path = tournamentPath({ id: tournament, key });
  const event = show.event.value;
  const teams = usePage(table.teams, 20);
  return (
    <main class="screen-signup">
      <section>
        <Countdown show={show} label="Starts in" otherwise="Starting soon" />
        <h2>{teams.length ? `${table.teams.length} signed up` : "Nobody has signed up yet"}</h2>
        <ul>
          {teams.map((team) => (
            <li key={team.id}>
              <TeamName team={team} />
            </li>
          ))}
        </ul>
      </section>
      {event?.signs_up && table.takes_entries ? (
        <figure>
          <QrCode link={location.origin + path} label="The link for signing up" />
          <figcaption>
            <strong>Scan to sign up</strong>
            {!key && location.host + path}
          </figcaption>
        </figure>
      ) : (
        event && <Cover game={event.game} />
      )}
    </main>
  );
}

export function Round({ show, table, picture }: Props & { picture: GameLink }) {
  const { room } = picture.room;
  const side = (index: number) => (
    <span>
      <bdi>{picture.fixture.value?.sides[index]}</bdi>
      <SideMark team={picture.playingAs.value?.teams[index]} />
    </span>
  );
  return (
    <div class="screen-round">
      <h2 class="screen-versus">
        {side(0)}
        <b>v</b>
        {side(1)}
      </h2>
      <Stage key={room} link={picture} />
      <aside>
        <Pairings show={show} table={table} size={table.bracket.length ? 6 : 3} except={room} />
        {!table.bracket.length && <Standings teams={table.teams} size={10} />}
      </aside>
    </div>
  );
}

export function Interval({ show, table }: Props) {
  const fits = bracketFits(table);
  const playing = show.scores.value?.matches.some(({ room }) => room);
  const expected = Boolean(show.scores.value?.next_seconds || show.scores.value?.matches.length);
  const waiting = playing ? "Now playing" : "Up next";
  return (
    <main class="screen-interval">
      {fits ? (
        <Bracket show={show} table={table} />
      ) : (
        <Standings teams={table.teams} size={14} full />
      )}
      {table.state === "running" && expected && (
        <aside>
          <Countdown show={show} label="Next round in" otherwise={waiting} />
          <Pairings show={show} table={table} size={5} />
        </aside>
      )}
    </main>
  );
}

export function Podium({ show, table }: Props) {
  const others = table.teams.length > table.podium.length;
  return (
    <main class="screen-interval">
      <ol class="screen-podium" aria-label="Podium">
        {table.podium.map((team, place) => (
          <li key={team}>
            {place === 0 && <Icon name="trophy" />}
            <TeamName team={show.teamOf(team)} />
            <b>{PLACES[place]}</b>
          </li>
        ))}
      </ol>
      {others && (
        <aside>
          <Standings teams={table.teams} size={14} />
        </aside>
      )}
    </main>
  );
}

function Countdown({ show, label, otherwise }: { show: Show; label: string; otherwise: string }) {
  const seconds = show.scores.value?.next_seconds ?? 0;
  const hours = Math.round(seconds / 3600);
  const long = hours < 48 ? plural(hours, "hour") : plural(Math.round(hours / 24), "day");
  return (
    <p class="screen-countdown">
      {seconds ? label : otherwise}
      {seconds > 0 && <strong role="timer">{hours < 2 ? withMinutes(seconds) : long}</strong>}
    </p>
  );
}
