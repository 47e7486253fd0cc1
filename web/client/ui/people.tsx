import { browsePeople, people } from "../browsing";
import { titleOf } from "../directory";
import { asPlayer, me, phase } from "../login";
import { Action } from "./action";
import { Pager } from "./pager";
import { PlayerButton } from "./player-button";

export function PeoplePanel() {
  const page = phase.value === "known" ? people.value : null;
  return (
    <section class="panel side-panel people-panel" aria-labelledby="people-heading">
      <h2 id="people-heading">Online</h2>
      {phase.value !== "known" && (
        <>
          <p>Step in under your name to meet players and their teams.</p>
          <Action icon="people" onClick={() => asPlayer(() => {})}>
            See who is here
          </Action>
        </>
      )}
      <ul>
        {page?.people.map(({ name, game }) => (
          <li key={name}>
            <PlayerButton name={name}>
              {name === me.value?.name && <span class="name-mark you">you</span>}
              {game && <small>{titleOf(game)}</small>}
            </PlayerButton>
          </li>
        ))}
      </ul>
      {page && <Pager {...page} onTurn={browsePeople} />}
    </section>
  );
}
