/** A gamepad of the standard layout. It flies the pilot, and works whatever card is on show. */

import type { Rig } from "../camera/rig";
import type { Match } from "../model/match";
import { calm } from "../model/preferences";
import { Key } from "../sim/world";
import type { Controls } from "./controls";
import { device } from "./device";
import { cardIsOpen, closeDialog, moveFocus, pressFocused } from "./focus";
import type { Grip } from "./grip";
import { type Tilt, turningSpeed, walkingKeys } from "./sticks";

const BUTTONS = { A: 0, B: 1, LB: 4, RB: 5, LT: 6, RT: 7, Start: 9 };
const CROSS = { up: 12, down: 13, left: 14, right: 15 };
const PRESSED_FROM = 0.25; // Of a trigger's travel.
const FLICKED_FROM = 0.6;
const LONGEST_SECONDS = 0.25;
const SPRINT = { from: 0.95, seconds: 0.5, gain: 0.7 }; // Held at its rim, a stick turns faster.

type Button = keyof typeof BUTTONS;

export class Pad {
  private pad: Gamepad | undefined;
  private down: Button[] = [];
  private flicked = false;
  private polledAt = performance.now();
  private atRimFor = 0;

  constructor(
    match: Match,
    private readonly controls: Controls,
    private readonly grip: Grip,
    private readonly rig: Rig,
  ) {
    match.listen((event) => {
      if (event.type !== "LifeLost") return;
      if (event.pilot === match.me.value) this.rumble(350, 1);
      else if (event.shooter === match.me.value) this.rumble(90, 0.5);
    });
  }

  /** Call it often: a gamepad sends no events. */
  poll(): void {
    const now = performance.now();
    const seconds = Math.min((now - this.polledAt) / 1000, LONGEST_SECONDS);
    this.polledAt = now;
    // A page that is not served securely may have no gamepads at all.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    const used = pads.find((pad) => pad.mapping === "standard" && isInUse(pad));
    if (used) device.value = "gamepad";
    const pad = used ?? pads.find(({ index }) => index === this.pad?.index);
    if (!pad && !this.pad) return;
    if (!pad && device.value === "gamepad") device.value = "keyboard";
    this.pad = pad;

    const down = (Object.keys(BUTTONS) as Button[]).filter((name) => isDown(pad, BUTTONS[name]));
    const pressed = down.filter((name) => !this.down.includes(name));
    this.down = down;
    const [walk, look] = [walkOf(pad), stickOf(pad, 1)];
    // A hidden page is shown the gamepad as it last was.
    const free = !document.hidden && this.rig.piloting && !cardIsOpen();
    const flying = free && this.grip.held.value;
    const triggers = (down.includes("RT") ? Key.shoot : 0) | (down.includes("LT") ? Key.boost : 0);
    this.controls.hold("Pad", flying ? walkingKeys(walk) | triggers : 0);
    if (pressed.includes("LB")) this.controls.adjust(-1);
    if (pressed.includes("RB")) this.controls.adjust(1);
    if (flying || !this.rig.piloting) this.turn(look, seconds);

    const flicked = sizeOf(walk) > FLICKED_FROM;
    if (flying) {
      if (pressed.includes("Start")) this.grip.release();
    } else if (pressed.includes("A")) pressFocused();
    else if (pressed.includes("B") || pressed.includes("Start")) this.back();
    else if (flicked && !this.flicked) moveFocus(walk);
    this.flicked = flicked;
  }

  private back(): void {
    if (!closeDialog() && this.rig.piloting) this.grip.take();
  }

  private turn(tilt: Tilt, seconds: number): void {
    this.atRimFor = sizeOf(tilt) > SPRINT.from ? this.atRimFor + seconds : 0;
    const time = seconds * (1 + SPRINT.gain * Math.min(this.atRimFor / SPRINT.seconds, 1));
    const { right, up } = turningSpeed(tilt);
    if (right || up) this.controls.look(right * time, up * time);
  }

  private rumble(duration: number, strength: number): void {
    if (device.value !== "gamepad" || calm.matches) return;
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    this.pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => {});
  }
}

const sizeOf = ({ right, up }: Tilt) => Math.hypot(right, up);
const isDown = (pad: Gamepad | undefined, button: number) =>
  (pad?.buttons[button]?.value ?? 0) > PRESSED_FROM;

function stickOf(pad: Gamepad | undefined, stick: 0 | 1): Tilt {
  return { right: pad?.axes[2 * stick] ?? 0, up: -(pad?.axes[2 * stick + 1] ?? 0) };
}

/** The cross does what the left stick does. */
function walkOf(pad: Gamepad | undefined): Tilt {
  const axis = (more: number, less: number) => +isDown(pad, more) - +isDown(pad, less);
  const cross = { right: axis(CROSS.right, CROSS.left), up: axis(CROSS.up, CROSS.down) };
  return sizeOf(cross) ? cross : stickOf(pad, 0);
}

/** A worn stick does not rest in the middle, and must not take the game from the mouse. */
function isInUse({ axes, buttons }: Gamepad): boolean {
  const tilted = axes.slice(0, 4).some((axis) => Math.abs(axis) > FLICKED_FROM);
  return tilted || buttons.some(({ value }) => value > PRESSED_FROM);
}
