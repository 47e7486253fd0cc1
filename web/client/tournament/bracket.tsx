/** A knockout's bracket. A large one can be cut down to its later rounds, to fit a phone. */

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { GameSwitch } from "../ui/game-switch";
import type { Slot } from "./documents";
import { Side, type ViewProps } from "./parts";
import { matchOf, teamOf } from "./results";
import { roundName } from "./words";

const SMALL_ROUNDS = 3;

/** The whole bracket, and the ways to get about it. */
export function BracketBrowser(props: ViewProps) {
  const { tournament, own } = props;
  const frame = useRef<HTMLDivElement>(null);
  const chosen = useSignal(1);
  const count = tournament.bracket?.length ?? 0;
  const from = chosen.value < count ? chosen.value : 1;
  function findOwn() {
    chosen.value = 1;
    requestAnimationFrame(() => {
      const sides = [...(frame.current?.querySelectorAll("[data-own=true]") ?? [])];
      sides.at(-1)?.scrollIntoView({ block: "center", inline: "center" });
    });
  }
  return (
    <div ref={frame} class="bracket-browser">
      {count > SMALL_ROUNDS && (
        <div class="bracket-tools">
          <GameSwitch
            games={Array.from({ length: count - 1 }, (_, i) => ({
              name: String(i + 1),
              title: i ? `Last ${2 ** (count - i)}` : "All",
            }))}
            chosen={String(from)}
            onChoose={(round) => (chosen.value = Number(round))}
          />
          {!!own && (
            <button type="button" class="text-link" onClick={findOwn}>
              Find my match
            </button>
          )}
        </div>
      )}
      <Bracket key={from} {...props} from={from} />
    </div>
  );
}

/** The rounds from `from` on. */
export function Bracket({ from = 1, ...view }: ViewProps & { from?: number }) {
  const rounds = view.tournament.bracket?.slice(from - 1) ?? [];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too
    <section class="bracket" aria-label="Bracket" tabIndex={0}>
      {rounds.map((slots, i) => {
        const round = from + i;
        const third = slots.find((slot) => slot.third_place);
        return (
          <div key={round} class="bracket-round">
            <h3>{roundName(view.tournament, round)}</h3>
            <ol>
              {slots
                .filter((slot) => slot !== third)
                .map((slot, n) => (
                  <li key={n}>
                    <Box {...view} slot={slot} round={round} />
                    {third && (
                      <div class="bracket-third">
                        <h3>Third place</h3>
                        <Box {...view} slot={third} round={round} />
                      </div>
                    )}
                  </li>
                ))}
            </ol>
          </div>
        );
      })}
    </section>
  );
}

function Box({ slot, round, ...view }: ViewProps & { slot: Slot; round: number }) {
  const { tournament, live, own, onPick } = view;
  const pairing = slot.pairing === null ? undefined : tournament.rounds[round - 1]?.[slot.pairing];
  const meeting = { round, teams: pairing?.team_ids ?? [] };
  const match = pairing?.by === null ? matchOf(live, meeting) : undefined;
  const sides = slot.team_ids.map((id, n) => {
    const team = teamOf(tournament, id);
    if (team) return <Side key={n} team={team} own={own} pairing={pairing} match={match} />;
    return (
      <span key={n} class="pairing-side" data-lost>
        <small />
        {round === 1 || pairing ? "Bye" : ""}
      </span>
    );
  });
  const playing = match?.stage === "playing";
  return onPick && meeting.teams.length > 1 ? (
    <button type="button" class="pairing-box" data-live={playing} onClick={() => onPick(meeting)}>
      {sides}
    </button>
  ) : (
    <div class="pairing-box" data-live={playing}>
      {sides}
    </div>
  );
}
