export type Why = { reason: string; detail: string };

/** Why something was not done. `reason` is a word for programs, and `message` is for people. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly reason: string;

  constructor({ reason, detail }: Why) {
    super(detail);
    this.reason = reason;
  }
}

export function offline(): Refusal {
  return new Refusal({ reason: "offline", detail: "The client is not connected." });
}
