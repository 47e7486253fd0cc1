/** The two sides of a tournament's match, each with the team that it plays as. */

import type { GameLink } from "../game-link";

export function RoomName({ link }: { link: GameLink }) {
  const [sides, teams] = [link.fixture.value?.sides, link.playingAs.value?.teams];
  if (!sides || !teams) return <h1>{link.room.name}</h1>;
  return (
    <h1 class="room-sides">
      <SideMark team={teams[0]} />
      <bdi>{sides[0]}</bdi> <span>v</span> <SideMark team={teams[1]} />
      <bdi>{sides[1]}</bdi>
    </h1>
  );
}

export function SideMark({ team }: { team?: string }) {
  return team ? <small class="side-mark" role="img" aria-label={team} data-side={team} /> : null;
}
