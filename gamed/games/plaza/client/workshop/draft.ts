/** A rule while it is being edited. It knows of no behaviour but from the server's list. */

import { signal } from "@preact/signals";
import type { Behaviour, Role, Rule, Step } from "../messages.gen";

export const MOST_STEPS: Record<Role, number> = { trigger: 1, condition: 4, effect: 6 };
const STEP_ITEMS = 100;
const RULE_ITEMS = 300;
export const TOO_MANY = `A step names up to ${STEP_ITEMS} items, and a rule up to ${RULE_ITEMS}.`;

type Trouble = "changed" | "gone";

export interface Line {
  key: number;
  behaviour: Behaviour;
  step: Step;
}

export class Draft {
  readonly lines = signal<Line[]>([]);
  /** The key of the line whose items are being picked in the room. */
  readonly picking = signal<number | undefined>(undefined);
  /** What has befallen its box since it was opened. */
  readonly trouble = signal<Trouble | undefined>(undefined);
  private keys = 0;

  constructor(
    public box: number,
    public saved: Rule | null,
    readonly behaviours: Behaviour[],
  ) {
    const steps = saved ? [saved.trigger, ...saved.conditions, ...saved.effects] : [];
    this.lines.value = steps.flatMap((step) => {
      const behaviour = behaviours.find(({ kind }) => kind === step.kind);
      return behaviour ? { key: ++this.keys, behaviour, step } : [];
    });
  }

  get picked(): Line | undefined {
    return this.lines.value.find(({ key }) => key === this.picking.value);
  }

  /** The first line that takes items, and has none. */
  get aimless(): Line | undefined {
    return this.lines.value.find(
      ({ behaviour, step }) => behaviour.takes_items && !step.items.length,
    );
  }

  get rule(): Rule | null {
    const stepsOf = (role: Role) => this.linesOf(role).map(({ step }) => step);
    const [trigger] = stepsOf("trigger");
    return trigger
      ? { trigger, conditions: stepsOf("condition"), effects: stepsOf("effect") }
      : null;
  }

  linesOf(role: Role): Line[] {
    return this.lines.value.filter(({ behaviour }) => behaviour.role === role);
  }

  /** Adds a line, or gives one another behaviour, keeping what both take. */
  choose(kind: string, old?: Line): void {
    const behaviour = this.behaviours.find((one) => one.kind === kind);
    if (!behaviour) return;
    const step = {
      kind,
      items: (behaviour.takes_items && old?.step.items) || [],
      text: "",
      number: behaviour.number?.default ?? 0,
      choice: behaviour.choices[0] ?? "",
      negated: old?.step.negated ?? false,
      delay_ticks: old?.step.delay_ticks ?? 0,
    };
    const key = old?.key ?? ++this.keys;
    const line = { key, behaviour, step };
    this.lines.value = old
      ? this.lines.value.map((one) => (one.key === key ? line : one))
      : [...this.lines.value, line];
    this.picking.value = behaviour.takes_items ? key : undefined;
  }

  change({ key }: Line, changes: Partial<Step>): void {
    this.lines.value = this.lines.value.map((line) =>
      line.key === key ? { ...line, step: { ...line.step, ...changes } } : line,
    );
  }

  /** The next click in the room is then for a new box. */
  befall(trouble: Trouble): void {
    if (this.trouble.value !== trouble) this.picking.value = undefined;
    this.trouble.value = trouble;
  }

  drop({ key }: Line): void {
    this.lines.value = this.lines.value.filter((line) => line.key !== key);
  }

  /** The server takes no rule that names items which have been removed. */
  keepOnly(present: (id: number) => boolean): void {
    for (const line of this.lines.value) {
      this.change(line, { items: line.step.items.filter(present) });
    }
  }

  /** Adds items to those picked, or takes them out if all are in. Says whether there was room. */
  pick(ids: number[]): boolean {
    const line = this.picked;
    if (!line) return true;
    const { items: old } = line.step;
    const known = ids.every((id) => old.includes(id));
    const items = known ? old.filter((id) => !ids.includes(id)) : [...new Set([...old, ...ids])];
    const named = this.lines.value.reduce((sum, { step }) => sum + step.items.length, 0);
    const room = Math.min(STEP_ITEMS, RULE_ITEMS - named + old.length);
    this.change(line, { items: items.slice(0, room) });
    return items.length <= room;
  }
}
