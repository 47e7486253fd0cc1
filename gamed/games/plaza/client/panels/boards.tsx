/** The scores and the timer, and the menu that works them. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Director } from "../director";
import type { Side } from "../messages.gen";
import type { Board, Gate, Status } from "../status";
import { ACTION_NAMES } from "../wording";
import { Emblem } from "./emblem";
import { placeBeside } from "./thumb";

interface Props {
  director: Director;
  status: Status;
}

const titleOf = ({ name }: Board) => (name === "time" ? "Timer" : `${name} counter`);

function TeamScore({ team, score }: Side) {
  return (
    <p class="plaza-score" data-tone={team}>
      <span>
        <Emblem team={team} />
        {team}
      </span>{" "}
      <b>{score}</b>
    </p>
  );
}

export function Scores({ director, status: { boards, gates, play } }: Props) {
  // Where only two teams can play, both show from the start, so that the timer keeps its place.
  const pair =
    gates.length === 2 && play.sides.every(({ team }) => gates.some((gate) => gate.team === team));
  const sideOf = ({ team }: Gate) =>
    play.sides.find((side) => side.team === team) ?? { team, score: 0 };
  const sides = (pair ? gates.map(sideOf) : play.sides).map((side) => (
    <TeamScore key={side.team} {...side} />
  ));
  const half = Math.ceil(sides.length / 2);
  const distinct = boards.filter(
    (board) => boards.find(({ name }) => name === board.name) === board,
  );
  const open = (item: number, button: HTMLElement) => {
    const stage = button.closest(".plaza-root")?.getBoundingClientRect() ?? { x: 0, y: 0 };
    const { x, width, bottom } = button.getBoundingClientRect();
    const point = [x + width / 2 - stage.x, bottom - stage.y] as const;
    director.menu.value = director.menu.value?.item === item ? undefined : { item, point };
  };
  return (
    <div class="plaza-scores">
      {sides.slice(0, half)}
      {distinct.map((board) => (
        <button
          key={board.item}
          type="button"
          class={board.running ? "plaza-score plaza-running" : "plaza-score"}
          data-tone={board.name}
          disabled={board.actions.length === 0}
          aria-expanded={director.menu.value?.item === board.item}
          onClick={(event) => open(board.item, event.currentTarget)}
        >
          <span>{board.name}</span> <b>{board.reading}</b>
        </button>
      ))}
      {sides.slice(half)}
    </div>
  );
}

export function BoardMenu({ director, status }: Props) {
  const menu = director.menu.value;
  const board = status.boards.find(({ item }) => item === menu?.item);
  const ref = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!menu || !element) return;
    placeBeside(element, menu.point);
    const opener = document.activeElement;
    element.querySelector("button")?.focus();
    return () => {
      if (opener instanceof HTMLButtonElement) opener.focus();
    };
  }, [menu]);

  if (!board) return null;
  return (
    <div
      ref={ref}
      class="panel plaza-menu"
      role="dialog"
      aria-label={titleOf(board)}
      onKeyDown={(event) => {
        if (event.key === "Escape") director.menu.value = undefined;
      }}
    >
      <h3>
        {titleOf(board)} <b>{board.reading}</b>
      </h3>
      {board.actions.map((action) => (
        <button
          key={action === "pause" ? "start" : action}
          type="button"
          onClick={() => {
            director.send({ type: "Use", item: board.item, action });
            if (action === "start") director.menu.value = undefined;
          }}
        >
          {ACTION_NAMES[action]}
        </button>
      ))}
    </div>
  );
}
