/** Trades sharpness for speed while pictures come slowly. */

import { alwaysSharp } from "../model/preferences";

const JUDGED_SECONDS = 1;
const SLOW_RATE = 28; // Below 30, since a browser that is saving power draws no faster.
const QUICK_RATE = 55;
const STEP = 0.8;
const COARSEST = 0.45;
const FINEST_RATIO = 2;

export class Resolution {
  private share = 1;
  private pictures = 0;
  private seconds = 0;

  /** Counts a picture that took this long, and gives the pixels to draw for each CSS pixel. */
  after(seconds: number): number {
    this.pictures++;
    this.seconds += seconds;
    if (this.seconds >= JUDGED_SECONDS) {
      const rate = this.pictures / this.seconds;
      if (rate < SLOW_RATE) this.share = Math.max(this.share * STEP, COARSEST);
      if (rate > QUICK_RATE) this.share = Math.min(this.share / STEP, 1);
      this.pictures = this.seconds = 0;
    }
    return Math.min(devicePixelRatio, FINEST_RATIO) * (alwaysSharp.value ? 1 : this.share);
  }
}
