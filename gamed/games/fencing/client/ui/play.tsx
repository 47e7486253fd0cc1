/** The page from the countdown on. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isForGrid, press, takesText } from "../input/keys";
import type { Solver } from "../input/solver";
import type { Board } from "../messages.gen";
import type { Territory } from "../model/territory";
import { ClueBar, Hint } from "./clue-bar";
import { ClueLists } from "./clues";
import { Countdown } from "./countdown";
import { GridView } from "./grid";
import { Help } from "./help";
import { HindsightHint, HindsightLayer, SideSwitch } from "./hindsight";
import { Keyboard } from "./keyboard";
import { Pen } from "./pen";
import { ResultCard } from "./result";
import { Scoreboard } from "./scoreboard";
import { Tool, WritingTools } from "./tools";
import { useZoom } from "./zoom";

interface PlayProps {
  solver: Solver;
  board: Board;
  territory: Territory;
}

export function Play({ solver, board, territory }: PlayProps) {
  const { match } = solver;
  const pen = useRef<HTMLInputElement>(null);
  const sheet = useSignal<"help" | "result" | "ending" | null>(null);
  const listing = useSignal(false);
  const deviceKeyboard = useSignal(false);
  const playing = match.team.value !== undefined;
  const { replay } = match.host;
  const closed = match.closed.value;
  const writing = playing && !closed;
  const hasClues = playing || replay || (board.phase === "over" && !closed);
  const hindsight = match.hindsight.squares.value && match.hindsight;
  const zoom = useZoom(territory.grid, playing);
  const covered = sheet.value !== null;
  const takePen = () => pen.current?.focus({ preventScroll: true });
  const close = () => (sheet.value = null);

  useLayoutEffect(() => {
    sheet.value = board.phase === "over" ? "ending" : null;
  }, [board.phase]);

  useLayoutEffect(() => {
    if (covered) return;
    if (!takesText(document.activeElement)) takePen();
    function claimKey(event: KeyboardEvent) {
      if (!pen.current || !isForGrid(event)) return;
      takePen();
      press(solver, event);
    }
    addEventListener("keydown", claimKey);
    return () => removeEventListener("keydown", claimKey);
  }, [covered, board.phase]);

  function switchKeyboard() {
    deviceKeyboard.value = !deviceKeyboard.value;
    // A phone shows its keyboard only for a focus that comes straight from a tap.
    pen.current?.setAttribute("inputmode", deviceKeyboard.value ? "text" : "none");
    pen.current?.blur();
    takePen();
  }

  return (
    <>
      {/* biome-ignore lint/a11y: no control, but it hands the focus back to the pen after a click */}
      <div
        class="fencing-play"
        data-clues={hasClues}
        data-listing={listing.value && hasClues}
        data-device-keyboard={deviceKeyboard.value}
        inert={covered}
        onMouseDown={(event) => event.target !== pen.current && event.preventDefault()}
        onClick={takePen}
      >
        <Scoreboard match={match} board={board} onResult={() => (sheet.value = "result")} />
        {hasClues && <ClueBar solver={solver} territory={territory} />}
        <div class="fencing-window" ref={zoom.frame}>
          <GridView
            solver={solver}
            territory={territory}
            pitch={zoom.pitch}
            frameSize={zoom.frameSize}
          >
            {hindsight && <HindsightLayer match={match} territory={territory} />}
            {hasClues && !replay && (
              <Pen solver={solver} input={pen} deviceKeyboard={deviceKeyboard.value} />
            )}
          </GridView>
        </div>
        {board.phase === "countdown" && <Countdown match={match} board={board} />}
        {hindsight ? (
          <HindsightHint solver={solver} />
        ) : (
          <Hint solver={solver} territory={territory} />
        )}
        <div class="fencing-tools">
          {hindsight && !match.unopposed.value && (
            <SideSwitch hindsight={hindsight} teams={board.teams.length} />
          )}
          {writing && <WritingTools solver={solver} rules={board.rules} />}
          {hasClues && (
            <Tool
              icon="list"
              label="Clues"
              aria-pressed={listing.value}
              onClick={() => (listing.value = !listing.value)}
            />
          )}
          {zoom.useful && (
            <Tool icon="zoom" label="Zoom" aria-pressed={zoom.on} onClick={zoom.toggle} />
          )}
          {deviceKeyboard.value && (
            <Tool icon="globe" label="Other letters" aria-pressed onClick={switchKeyboard} />
          )}
          <Tool icon="help" label="Help and settings" onClick={() => (sheet.value = "help")} />
        </div>
        {hasClues && (
          <ClueLists solver={solver} territory={territory} onPick={() => (listing.value = false)} />
        )}
        {writing && !deviceKeyboard.value && <Keyboard solver={solver} onSwitch={switchKeyboard} />}
      </div>
      {sheet.value === "help" && <Help solver={solver} board={board} onClose={close} />}
      {covered && sheet.value !== "help" && (
        <ResultCard
          match={match}
          board={board}
          unasked={playing && sheet.value === "ending"}
          onClose={close}
        />
      )}
    </>
  );
}
