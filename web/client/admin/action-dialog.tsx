/** The one dialog through which every action is confirmed, with its reason and its length. */

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Passing } from "../notices";
import { Modal } from "../ui/modal";
import { NameList } from "../ui/name-list";
import { submitting } from "../ui/text-field";
import { place } from "./place";
import { refresh } from "./server";

export const HOUR = 3600;
export const DAY = 24 * HOUR;
const LENGTHS = [
  ["10 minutes", 600],
  ["1 hour", HOUR],
  ["1 day", DAY],
  ["1 week", 7 * DAY],
  ["30 days", 30 * DAY],
  ["No end", 0],
] as const;

export interface Filled {
  reason: string;
  seconds: number | null;
  field: (name: string) => string;
}

export interface Action {
  verb: string;
  /** Whom or what it is on. */
  object: string;
  /** The players, who are listed if they are several. */
  names?: string[];
  /** What it will do. */
  effect: string;
  /** The reason to begin with. Without one, none is asked for. */
  reason?: string;
  needsReason?: boolean;
  /** The length to begin with, for an action that has an end. */
  seconds?: number;
  grave?: boolean;
  fields?: ComponentChildren;
  /** Gives a sentence that says what was done. */
  run: (filled: Filled) => Promise<string>;
}

const pending = signal<Action | null>(null);
const outcomes = new Passing<string>();

place.subscribe(() => (pending.value = null));

export function propose(action: Action): void {
  pending.value = action;
}

export function tell(outcome: string): void {
  outcomes.show("", outcome, 5);
}

export function ActionButton({ action, label }: { action: Action; label?: string }) {
  return (
    <button type="button" class={action.grave ? "danger" : ""} onClick={() => propose(action)}>
      {label ?? action.verb}
    </button>
  );
}

export function Tick({ name, on, children }: { name: string; on?: boolean; children: string }) {
  return (
    <label class="console-tick">
      <input type="checkbox" name={name} defaultChecked={on} />
      {children}
    </label>
  );
}

export function ActionDialog() {
  const action = pending.value;
  if (!action) return null;
  const title = (
    <span>
      {action.verb} <bdi>{action.object}</bdi>
    </span>
  );
  return (
    <Modal title={title} onClose={() => (pending.value = null)}>
      <ActionForm action={action} />
    </Modal>
  );
}

function ActionForm({ action }: { action: Action }) {
  const problem = useSignal("");
  const busy = useSignal(false);

  async function submit(field: Filled["field"]) {
    if (busy.value) return;
    busy.value = true;
    try {
      const seconds = Number(field("seconds")) || null;
      tell(await action.run({ reason: field("reason"), seconds, field }));
      if (pending.value === action) pending.value = null;
    } catch (error) {
      problem.value = (error as Error).message;
      if (pending.value !== action) tell(problem.value);
    }
    busy.value = false;
    refresh();
  }

  return (
    <form class="account-form" onSubmit={submitting(submit)}>
      {action.names?.[1] && (
        <p class="console-names">
          <NameList names={action.names} />
        </p>
      )}
      <p>{action.effect}</p>
      {action.reason !== undefined && (
        <label class="text-field">
          Reason
          <input
            name="reason"
            defaultValue={action.reason}
            required={action.needsReason}
            maxLength={500}
            autocomplete="off"
          />
        </label>
      )}
      {action.seconds !== undefined && <Lengths first={action.seconds} />}
      {action.fields}
      <button
        type="submit"
        class={action.grave ? "primary grave" : "primary"}
        aria-busy={busy.value}
      >
        {action.verb}
      </button>
      <p class="form-problem" role="alert">
        {problem.value}
      </p>
    </form>
  );
}

function Lengths({ first }: { first: number }) {
  return (
    <fieldset class="choice-tiles console-lengths">
      <legend>For how long</legend>
      {LENGTHS.map(([title, seconds]) => (
        <label key={title}>
          <input type="radio" name="seconds" value={seconds} defaultChecked={seconds === first} />
          {title}
        </label>
      ))}
    </fieldset>
  );
}

export function Outcome() {
  return (
    <div class="shell-toasts" role="status">
      {outcomes.shown.value.map(({ item }) => (
        <p key={item} class="panel">
          {item}
        </p>
      ))}
    </div>
  );
}
