/** What players call things that the wire has other names for. */

import type { Action, Upgrade } from "./messages.gen";

export const ACTION_NAMES: Record<Action, string> = {
  kick: "Kick",
  start: "Start",
  pause: "Pause",
  step: "Change length",
  add: "Add one",
  subtract: "Take one off",
  reset: "Reset",
  throw: "Throw",
  press: "Press",
  toggle: "Toggle",
};

export const UPGRADE_NAMES: Record<Upgrade, string> = {
  reach: "More range",
  snowball: "Another snowball",
  diagonal: "Diagonal bursts",
  all_rays: "Eight-way bursts",
  life: "A life back",
  shield: "A shield for 10 seconds",
};
