/** Working the page's buttons by a direction and a press, as a gamepad must. */

import type { Tilt } from "./sticks";

const CONTROLS = "button:enabled, [type=checkbox], [type=range]";
const SIDEWAYS_COST = 3;

const dialog = () => document.querySelector<HTMLDialogElement>("dialog:modal");

export function cardIsOpen(): boolean {
  return Boolean(dialog() ?? document.querySelector(".endgame-root [role=dialog]"));
}

/** Says whether there was one. */
export function closeDialog(): boolean {
  const open = dialog();
  open?.close();
  return open !== null;
}

/** With the focus on no control, it presses the game's foremost button. */
export function pressFocused(): void {
  const controls = reachable();
  (focused(controls) ?? foremost(controls))?.click();
}

/** To the nearest control that way. A slider takes left and right for itself. */
export function moveFocus({ right, up }: Tilt): void {
  const controls = reachable();
  const from = focused(controls);
  const level = Math.abs(right) > Math.abs(up);
  if (!from) (foremost(controls) ?? controls[0])?.focus();
  else if (level && from instanceof HTMLInputElement && from.type === "range") {
    from.stepUp(2 * Math.sign(right));
    from.dispatchEvent(new Event("input", { bubbles: true }));
  } else {
    const start = middleOf(from);
    const cost = (control: HTMLElement) => {
      const { x, y } = middleOf(control);
      const [across, above] = [x - start.x, start.y - y];
      const [ahead, aside] = level
        ? [across * Math.sign(right), above]
        : [above * Math.sign(up), across];
      return ahead > 4
        ? ahead + Math.abs(aside) * (level ? SIDEWAYS_COST : 1 / SIDEWAYS_COST)
        : Infinity;
    };
    controls
      .filter((one) => cost(one) < Infinity)
      .sort((a, b) => cost(a) - cost(b))[0]
      ?.focus();
  }
}

/** Those that a pointer could press now. */
function reachable(): HTMLElement[] {
  return [...(dialog() ?? document).querySelectorAll<HTMLElement>(CONTROLS)].filter((control) => {
    const { visibility, pointerEvents } = getComputedStyle(control);
    return control.offsetWidth > 0 && visibility === "visible" && pointerEvents !== "none";
  });
}

const focused = (controls: HTMLElement[]) => controls.find((one) => one === document.activeElement);
const foremost = (controls: HTMLElement[]) => controls.findLast((one) => one.matches(".primary"));

function middleOf(control: HTMLElement) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
