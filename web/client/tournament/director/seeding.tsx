/** Puts the teams in order. One is picked and then moved, so that the buttons stay where they are. */

import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { TournamentAct } from "../../messages.gen";
import { notify } from "../../notices";
import { Action } from "../../ui/action";
import { Modal } from "../../ui/modal";
import type { Team, Tournament } from "../documents";
import { TeamName } from "../parts";
import { request } from "../requests";
import { useWork } from "./confirm";
import { direct } from "./steps";

interface OrderProps {
  tournament: Tournament;
  /** The teams' ids, in an order that is not saved yet. */
  unsaved: Signal<number[]>;
  onDone: () => void;
}

/** Those who came alone are in no team until the start. */
function seeded({ teams }: Tournament): Team[] {
  return teams.filter(({ seed, alone }) => seed && !alone);
}

export function Seeding({ tournament }: { tournament: Tournament }) {
  const shown = useSignal(false);
  const unsaved = useSignal<number[]>([]);
  function close() {
    if (unsaved.value.length) notify("Your order of the seeds is not saved yet.");
    shown.value = false;
  }
  return (
    <>
      <Action
        icon="list"
        disabled={seeded(tournament).length < 2}
        onClick={() => (shown.value = true)}
      >
        Seed
      </Action>
      {shown.value && (
        <Modal title="Seeding" onClose={close}>
          <Order tournament={tournament} unsaved={unsaved} onDone={close} />
        </Modal>
      )}
    </>
  );
}

function Order({ tournament, unsaved, onDone }: OrderProps) {
  const { busy, problem, attempt } = useWork();
  const list = useRef<HTMLDivElement>(null);
  const place = ({ id }: Team) => unsaved.value.indexOf(id) + 1 || unsaved.value.length + 1;
  const teams = seeded(tournament).sort((a, b) => place(a) - place(b));
  const ids = teams.map(({ id }) => id);
  const picked = useSignal(ids[0] ?? 0);
  const at = ids.indexOf(picked.value);
  useEffect(() => {
    list.current?.querySelector(":checked")?.scrollIntoView({ block: "nearest" });
  }, [at]);

  function move(to: number) {
    if (at < 0 || to === at || !(to in ids)) return;
    unsaved.value = ids.toSpliced(at, 1).toSpliced(to, 0, picked.value);
  }

  async function reseed(act: TournamentAct) {
    await direct(tournament, act);
    unsaved.value = [];
  }

  async function save() {
    if (unsaved.value.length) {
      await request({ type: "SeedTeams", tournament: tournament.id, teams: ids });
    }
    unsaved.value = [];
    onDone();
  }

  return (
    <div class="account-form desk-form">
      <div class="desk-buttons">
        <Action icon="chart" onClick={() => attempt(() => reseed("seed_by_rating"))}>
          By rating
        </Action>
        <Action icon="dice" onClick={() => attempt(() => reseed("shuffle"))}>
          At random
        </Action>
      </div>
      <p>Or pick a team, and move it. The top seeds meet last, and get a knockout’s byes.</p>
      <div ref={list} class="desk-choices desk-seeds" role="radiogroup" aria-label="Seeds">
        {teams.map((team, i) => (
          <label key={team.id}>
            <input
              type="radio"
              name="picked"
              checked={i === at}
              onChange={() => (picked.value = team.id)}
            />
            <b>{i + 1}</b> <TeamName team={team} />
          </label>
        ))}
      </div>
      <div class="desk-buttons">
        {Object.entries({ Top: 0, Up: at - 1, Down: at + 1, Bottom: ids.length - 1 }).map(
          ([label, to]) => (
            <button key={label} type="button" onClick={() => move(to)}>
              {label}
            </button>
          ),
        )}
      </div>
      <small role="status">
        {at >= 0 && (
          <>
            <bdi>{teams[at]?.name}</bdi> is seed {at + 1} of {ids.length}.
          </>
        )}
      </small>
      <Action class="primary" aria-busy={busy.value} onClick={() => attempt(save)}>
        {unsaved.value.length ? "Save this order" : "Done"}
      </Action>
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
    </div>
  );
}
