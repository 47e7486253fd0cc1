/** The two lists of unlocked clues. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Solver } from "../input/solver";
import { referencesOf } from "../model/references";
import type { Entry, Territory } from "../model/territory";
import { ClueText } from "./parts";
import { RuleList } from "./rules";

interface ListProps {
  solver: Solver;
  territory: Territory;
  onPick: () => void;
}

export function ClueLists({ solver, territory, onPick }: ListProps) {
  const { title, author, entries } = territory.grid;
  const board = solver.match.board.value;
  const unlocked = territory.entries.value;
  const cursor = solver.cursor.value;
  const crossing = cursor && territory.entryAt(cursor.square, !cursor.entry.down);
  const references = cursor ? referencesOf(territory, cursor.entry) : [];
  const mentioned = ({ squares: [first, second] }: Entry) =>
    references.some((squares) => squares[0] === first && squares[1] === second);
  return (
    <div class="fencing-clues">
      <header>
        <p>
          <strong dir="auto">{title}</strong> <bdi>{author}</bdi>
        </p>
        {unlocked.length < entries && <span>{entries - unlocked.length} locked</span>}
        {board?.notes && <small dir="auto">{board.notes}</small>}
      </header>
      {board?.phase === "countdown" && <RuleList board={board} />}
      {cursor &&
        ["Across", "Down"].map((direction) => (
          <section key={direction}>
            <h2>{direction}</h2>
            <ol aria-label={direction}>
              {unlocked
                .filter(({ down }) => down === (direction === "Down"))
                .map((entry) => (
                  <Item
                    key={entry.start}
                    {...{ solver, territory, onPick, entry }}
                    mentioned={mentioned(entry)}
                    standing={
                      entry === cursor?.entry ? "current" : entry === crossing ? "cross" : ""
                    }
                  />
                ))}
            </ol>
          </section>
        ))}
    </div>
  );
}

interface ItemProps extends ListProps {
  entry: Entry;
  standing: "current" | "cross" | "";
  /** Whether the current clue refers to it. */
  mentioned: boolean;
}

function Item({ solver, territory, onPick, entry, standing, mentioned }: ItemProps) {
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (standing) item.current?.scrollIntoView({ block: "nearest" });
  }, [standing, entry]);
  const known = entry.squares.map((one) => (territory.claimed(one) ? territory.at(one).text : "_"));
  return (
    <li
      ref={item}
      class={territory.solved(entry) ? `${standing} solved` : standing}
      data-mentioned={mentioned}
    >
      <button
        type="button"
        // In the grid, Tab already goes from clue to clue.
        tabIndex={-1}
        aria-current={standing === "current"}
        onClick={() => {
          solver.choose(entry);
          onPick();
        }}
      >
        <strong>{entry.number}</strong>
        <span>
          <ClueText spans={entry.text} /> <small>{known.join("")}</small>
        </span>
      </button>
    </li>
  );
}
