/** The squares, and what lies over them. A screen reader gets the pen's description instead. */

import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Solver } from "../input/solver";
import type { Grid } from "../messages.gen";
import type { Match } from "../model/match";
import { referencesOf } from "../model/references";
import type { Territory } from "../model/territory";

interface GridProps {
  solver: Solver;
  territory: Territory;
}

interface ViewProps extends GridProps {
  pitch: number;
  /** When it changes, the cursor may have gone out of view. */
  frameSize: string;
}

export function GridView(props: ViewProps & { children: ComponentChildren }) {
  const { solver, territory, pitch, frameSize, children } = props;
  const squares = useMemo(() => squaresOf(solver, territory), [territory]);
  return (
    <div class="fencing-grid" style={{ "--pitch": `${pitch}px`, "--across": territory.grid.width }}>
      {squares}
      <Mates match={solver.match} territory={territory} />
      <Selection solver={solver} territory={territory} pitch={pitch} frameSize={frameSize} />
      {children}
    </div>
  );
}

/** The style that lays something over the squares from `first` to `last`. */
export function over(territory: Territory, first: number, last = first) {
  const [from, to] = [territory.placeOf(first), territory.placeOf(last)];
  return { gridArea: `${from.y + 1} / ${from.x + 1} / ${to.y + 2} / ${to.x + 2}` };
}

function printOf(grid: Grid): Map<number, string[]> {
  const { blocks, voids, circles, right_bars, bottom_bars } = grid;
  const kinds = {
    block: blocks,
    void: voids,
    circle: circles,
    right: right_bars,
    foot: bottom_bars,
  };
  const print = new Map<number, string[]>();
  for (const [kind, squares] of Object.entries(kinds)) {
    for (const square of squares) print.set(square, [...(print.get(square) ?? []), kind]);
  }
  return print;
}

function squaresOf(solver: Solver, territory: Territory) {
  const { width, height, labels } = territory.grid;
  const print = printOf(territory.grid);
  const numbers = new Map(labels.map(({ square, number }) => [square, number]));
  return Array.from({ length: width * height }, (_, square) => {
    const kinds = print.get(square) ?? [];
    const blank = ["void", "block"].find((kind) => kinds.includes(kind));
    if (blank) return <div key={square} class={`fencing-${blank}`} />;
    return (
      <SquareView key={square} solver={solver} territory={territory} square={square}>
        {kinds.map((kind) => (
          <i key={kind} class={`fencing-${kind}`} />
        ))}
        {numbers.has(square) && <small>{numbers.get(square)}</small>}
      </SquareView>
    );
  });
}

function SquareView(props: GridProps & { square: number; children: ComponentChildren }) {
  const { solver, territory, square, children } = props;
  const { unlocked, team, text, wrong, coolsAt, pending } = territory.at(square);
  const held = useComputed(
    () => solver.typist.doubt.value?.letters.find((one) => one.square === square)?.text,
  ).value;
  const mark = useComputed(() => solver.writer.markIn(square)).value;
  const layers = {
    claimed: team === null ? null : text,
    held,
    pencil: mark || null,
    pending,
    [wrong ? "wrong" : "note"]: text,
  };
  const [kind, shown] = Object.entries(layers).find(([, one]) => typeof one === "string") ?? [];
  return (
    <div
      class={unlocked ? "fencing-square" : "fencing-square locked"}
      data-square={square}
      data-team={team ?? undefined}
      aria-hidden="true"
      onClick={() => solver.click(square)}
    >
      {coolsAt > 0 && <Cooldown match={solver.match} until={coolsAt} />}
      {children}
      {shown && (
        <b key={kind} class={kind} style={{ "--letters": [...shown].length }}>
          {shown}
        </b>
      )}
    </div>
  );
}

function Cooldown({ match, until }: { match: Match; until: number }) {
  // Once it has run out, the clock is no longer read, and so it is no longer redrawn.
  if (until <= match.now.peek()) return null;
  const seconds = (until - match.now.value) / 1000;
  const share = seconds / (match.board.value?.rules.cooldown_seconds || 1);
  return (
    <i class="fencing-cooldown" style={{ "--left": share }} data-seconds={Math.ceil(seconds)} />
  );
}

function Selection({ solver, territory, pitch, frameSize }: ViewProps) {
  const ring = useRef<HTMLDivElement>(null);
  const outline = useRef<HTMLDivElement>(null);
  const cursor = solver.cursor.value;
  // As much of the entry as fits is brought into view, but the cursor comes first.
  useLayoutEffect(() => {
    for (const part of [outline, ring]) {
      part.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }, [cursor, pitch, frameSize]);
  if (!cursor) return null;
  const { square, entry } = cursor;
  const references = referencesOf(territory, entry);
  return (
    <>
      {references.map((squares, index) => (
        <div
          key={index}
          class="fencing-reference"
          style={over(territory, squares[0] ?? 0, squares.at(-1))}
        />
      ))}
      <div
        ref={outline}
        class="fencing-entry"
        style={over(territory, entry.start, entry.squares.at(-1))}
      />
      {solver.typist.doubt.value?.over.map((one) => (
        <div key={one} class="fencing-traced" style={over(territory, one)} />
      ))}
      <div
        ref={ring}
        class="fencing-cursor"
        data-at={square}
        data-pencil={solver.writer.inPencil.value}
        style={over(territory, square)}
      />
    </>
  );
}

function Mates({ match, territory }: { match: Match; territory: Territory }) {
  return (
    <>
      {match.pointers.value.map(({ seat, square, down }) => {
        const mate = match.memberIn(seat);
        if (!mate || match.isOwn(seat)) return null;
        return (
          <div key={seat} class="fencing-mate" style={over(territory, square)} aria-hidden="true">
            <bdi>
              {[...mate.name].slice(0, 3).join("")}
              {down ? "↓" : "→"}
            </bdi>
          </div>
        );
      })}
    </>
  );
}
