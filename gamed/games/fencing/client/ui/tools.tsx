/** The buttons under the grid. */

import type { ComponentProps } from "preact";
import type { Solver } from "../input/solver";
import type { Rules } from "../messages.gen";
import type { Match } from "../model/match";
import { Icon, type IconName } from "./parts";

/** More than this many are shown as a number. */
const MOST_PIPS = 5;

type ToolProps = {
  icon: IconName;
  label: string;
  shortcut?: string;
} & ComponentProps<"button">;

export function Tool({ icon, label, shortcut, children, ...rest }: ToolProps) {
  return (
    <button
      type="button"
      class={`fencing-tool-${icon}`}
      title={label}
      aria-keyshortcuts={shortcut}
      {...rest}
    >
      <Icon name={icon} />
      <span class="fencing-tool-label">{label}</span>
      {children}
      {shortcut && <kbd>{shortcut.replace("Escape", "Esc")}</kbd>}
    </button>
  );
}

export function WritingTools({ solver, rules }: { solver: Solver; rules: Rules }) {
  const { match } = solver;
  const free = match.phase.value === "over";
  return (
    <>
      {(free || rules.tokens > 0) && (
        <Tool icon="reveal" label="Reveal" shortcut="?" onClick={() => solver.reveal()}>
          {!free && <Tokens match={match} team={match.team.value ?? 0} rules={rules} />}
        </Tool>
      )}
      {!rules.autocheck && (
        <Tool icon="check" label="Check" shortcut="=" onClick={() => solver.check()} />
      )}
      <Tool
        icon="pencil"
        label="Pencil"
        shortcut="."
        aria-pressed={solver.writer.inPencil.value}
        onClick={() => solver.togglePencil()}
      />
      <Tool
        icon="rebus"
        label="Rebus"
        shortcut="Escape"
        aria-pressed={solver.rebus.value !== null}
        onClick={() => solver.toggleRebus()}
      />
    </>
  );
}

/** A pip for each token. The next one fills up as it is regained. */
export function Tokens({ match, team, rules }: { match: Match; team: number; rules: Rules }) {
  const { tokens = 0, tokenAt = 0 } = match.teams.value[team] ?? {};
  const regaining = tokenAt > 0 && match.phase.value === "playing";
  const next = regaining ? 1 - (tokenAt - match.now.value) / (rules.token_seconds * 1000) : 0;
  const fills =
    rules.tokens > MOST_PIPS
      ? [next]
      : Array.from({ length: rules.tokens }, (_, i) => (i < tokens ? 1 : i > tokens ? 0 : next));
  return (
    <span class="fencing-tokens" role="img" aria-label={`${tokens} of ${rules.tokens} tokens`}>
      {rules.tokens > MOST_PIPS && tokens}
      {fills.map((fill, i) => (
        <i key={i} class={fill === 1 ? "held" : undefined} style={{ "--fill": fill }} />
      ))}
    </span>
  );
}
