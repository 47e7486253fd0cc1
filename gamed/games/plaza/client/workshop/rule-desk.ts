/** Opens and saves rules, so that neither a draft nor another builder's rule is lost unasked. */

import { signal } from "@preact/signals";
import type { Director } from "../director";
import type { Event, Rule, Wiring } from "../messages.gen";
import { Draft } from "./draft";
import type { Outbox } from "./outbox";

export const RULE_BOX = "wired_rule";

export class RuleDesk {
  readonly draft = signal<Draft | undefined>(undefined);
  /** What the server would not save over a rule that it had not shown. */
  private held?: { rule: Rule | null };

  constructor(
    private readonly director: Director,
    private readonly outbox: Outbox,
  ) {
    director.listeners.add((event) => this.hear(event));
  }

  open(box: number): void {
    this.director.send({ type: "Inspect", item: box });
  }

  close(): void {
    this.draft.value = this.held = undefined;
  }

  save({ box }: Draft, rule: Rule | null): void {
    const refused = (reason: string) => {
      if (reason !== "rule_changed") return false;
      this.held = { rule };
      this.open(box);
      return true;
    };
    this.outbox.send([{ type: "Rewire", item: box, rule }], () => this.close(), refused);
  }

  /** Gives the draft a box that has just been placed for it. */
  rehouse(draft: Draft, box: number): void {
    draft.box = box;
    draft.saved = null;
    draft.trouble.value = undefined;
    if (draft.rule && !draft.aimless) this.save(draft, draft.rule);
  }

  private hear(event: Event): void {
    const [draft, { room }] = [this.draft.value, this.director];
    if (event.type === "Wiring") this.read(event);
    if (!draft || !room) return;
    if (event.type === "Scene" || (event.type === "Frame" && event.removed.length > 0)) {
      draft.keepOnly((id) => room.item(id) !== undefined);
    }
    if (!room.item(draft.box)) draft.befall("gone");
    else if (draft.trouble.value === "gone") draft.trouble.value = undefined;
  }

  private read({ item, rule }: Wiring): void {
    const { held, director } = this;
    const draft = this.draft.value;
    this.held = undefined;
    if (!draft) this.draft.value = new Draft(item, rule, director.workshop.value?.behaviours ?? []);
    else if (held && draft.box === item) {
      // After a restart the server has only forgotten what it showed.
      if (JSON.stringify(rule) === JSON.stringify(draft.saved)) this.save(draft, held.rule);
      else draft.befall("changed");
      draft.saved = rule;
    }
  }
}
