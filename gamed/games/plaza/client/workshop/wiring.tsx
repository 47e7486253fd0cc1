/** The WIRED dialog. It stands beside the room, so that a rule's items can be picked there. */

import type { Role } from "../messages.gen";
import { TICK_MS } from "../model/glide";
import { capital } from "../model/teams";
import { type Draft, type Line, MOST_STEPS } from "./draft";
import type { RuleDesk } from "./rule-desk";

const TEXT_CHARACTERS = 80;
const LONGEST_DELAY_SECONDS = 60;
const TICK_SECONDS = TICK_MS / 1000;

const ROLES: [role: Role, title: string, prompt: string][] = [
  ["trigger", "When", "Choose a trigger"],
  ["condition", "Only if", "Add a condition"],
  ["effect", "Then", "Add an effect"],
];

const TROUBLES = {
  changed: "Somebody else has saved this rule meanwhile. To keep both, click a tile for a new box.",
  gone: "This rule’s box has gone from the room. To keep your rule, click a tile for a new box.",
};

export function Wiring({ rules, draft }: { rules: RuleDesk; draft: Draft }) {
  const save = (rule: Draft["rule"]) => rules.save(draft, rule);
  const [trouble, { aimless }] = [draft.trouble.value, draft];
  return (
    <form
      class="plaza-wiring"
      aria-label="WIRED rule"
      onSubmit={(event) => {
        event.preventDefault();
        save(draft.rule);
      }}
    >
      <div class="plaza-steps">
        {ROLES.map(([role, title, prompt]) => (
          <fieldset key={role} class={`plaza-${role}`}>
            <legend>{title}</legend>
            {draft.linesOf(role).map((line) => (
              <StepFields key={line.key} draft={draft} line={line} />
            ))}
            {draft.linesOf(role).length < MOST_STEPS[role] && (
              <Choose draft={draft} part={role} label={prompt} />
            )}
          </fieldset>
        ))}
      </div>
      <div class="plaza-caution" role="status">
        {trouble && <p>{TROUBLES[trouble]}</p>}
        {trouble === "changed" && (
          <button type="button" class="danger" onClick={() => save(draft.rule)}>
            Replace theirs
          </button>
        )}
        {aimless && <p>No items are picked for “{aimless.behaviour.title}”.</p>}
      </div>
      <footer>
        {draft.saved && !trouble && (
          <button type="button" class="quiet danger" onClick={() => save(null)}>
            Empty it
          </button>
        )}
        <button type="button" onClick={() => rules.close()}>
          Cancel
        </button>
        <button type="submit" class="primary" disabled={!draft.rule || !!trouble}>
          {aimless ? "Save anyway" : "Save rule"}
        </button>
      </footer>
    </form>
  );
}

interface ChooseProps {
  draft: Draft;
  part: Role;
  label: string;
  line?: Line;
}

function Choose({ draft, part, label, line }: ChooseProps) {
  return (
    <select
      class={line ? undefined : "plaza-vacant"}
      aria-label={label}
      value={line?.step.kind ?? ""}
      onChange={({ currentTarget }) => draft.choose(currentTarget.value, line)}
    >
      {!line && <option value="">+ {label}</option>}
      {draft.behaviours
        .filter(({ role }) => role === part)
        .map(({ kind, title }) => (
          <option key={kind} value={kind}>
            {title}
          </option>
        ))}
    </select>
  );
}

function StepFields({ draft, line }: { draft: Draft; line: Line }) {
  const { step, behaviour } = line;
  const { role, number, choices } = behaviour;
  return (
    <div class="plaza-step">
      <div>
        <Choose draft={draft} part={role} label={capital(role)} line={line} />
        {role !== "trigger" && (
          <button
            type="button"
            class="quiet"
            aria-label={`Remove this ${role}`}
            onClick={() => draft.drop(line)}
          >
            ×
          </button>
        )}
      </div>
      {behaviour.takes_items && <Targets draft={draft} line={line} />}
      {behaviour.text && (
        <label class="plaza-wide">
          {behaviour.text}
          <input
            required
            maxLength={TEXT_CHARACTERS}
            value={step.text}
            onInput={({ currentTarget }) => draft.change(line, { text: currentTarget.value })}
          />
        </label>
      )}
      {number && (
        <NumberField
          key={step.kind}
          label={number.label}
          range={[number.least, number.most, 1]}
          value={step.number}
          change={(number) => draft.change(line, { number })}
        />
      )}
      {choices.length > 0 && (
        <select
          aria-label={`${behaviour.title}: which`}
          value={step.choice}
          onChange={({ currentTarget }) => draft.change(line, { choice: currentTarget.value })}
        >
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {capital(choice)}
            </option>
          ))}
        </select>
      )}
      {role === "condition" && (
        <label class="plaza-check">
          <input
            type="checkbox"
            checked={step.negated}
            onChange={({ currentTarget }) => draft.change(line, { negated: currentTarget.checked })}
          />
          Is not so
        </label>
      )}
      {role === "effect" && (
        <NumberField
          label="Delay, in seconds"
          range={[0, LONGEST_DELAY_SECONDS, TICK_SECONDS]}
          value={step.delay_ticks * TICK_SECONDS}
          change={(seconds) => draft.change(line, { delay_ticks: seconds / TICK_SECONDS })}
        />
      )}
    </div>
  );
}

function Targets({ draft, line }: { draft: Draft; line: Line }) {
  const picking = draft.picking.value === line.key;
  const { length } = line.step.items;
  return (
    <div>
      <button
        type="button"
        aria-pressed={picking}
        onClick={() => (draft.picking.value = picking ? undefined : line.key)}
      >
        Pick items
      </button>
      <small role="status">
        {length || "None"} picked.{picking && " Click them in the room, or drag over them."}
      </small>
      {length > 0 && (
        <button type="button" class="quiet" onClick={() => draft.change(line, { items: [] })}>
          Clear
        </button>
      )}
    </div>
  );
}

interface NumberProps {
  label: string;
  range: [least: number, most: number, step: number];
  value: number;
  change(value: number): void;
}

/** What is half typed stays in the field, and the form will not be sent with it. */
function NumberField({ label, range: [least, most, step], value, change }: NumberProps) {
  return (
    <label>
      {label}
      <input
        type="number"
        required
        min={least}
        max={most}
        step={step}
        defaultValue={value}
        onInput={({ currentTarget }) =>
          currentTarget.validity.valid && change(currentTarget.valueAsNumber)
        }
      />
    </label>
  );
}
