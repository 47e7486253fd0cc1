/** Changes that wait until the motion that causes them has been seen. */

export class Cues {
  private waiting: { at: number; act: () => void }[] = [];

  add(at: number, act: () => void): void {
    this.waiting.push({ at, act });
  }

  /** Runs those that are due, and says whether any were. */
  run(now: number): boolean {
    const due = this.waiting.filter((cue) => cue.at <= now);
    this.waiting = this.waiting.filter((cue) => cue.at > now);
    for (const cue of due) cue.act();
    return due.length > 0;
  }
}
