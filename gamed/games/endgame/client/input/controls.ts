/** What the player holds down, on any device. It reads the keyboard itself. */

import { signal } from "@preact/signals";
import type { Rig } from "../camera/rig";
import type { Match } from "../model/match";
import { inverted, sensitivity } from "../model/preferences";
import type { Controls as Input } from "../sim/step";
import { Key } from "../sim/world";

const SPEED_STEP = 5;
const TURN_SPEED = 1.9;
const FULL_TURN_SECONDS = 0.4; // An arrow key starts slowly, so that a tap can aim.

/** By physical key, so that any layout has them in the same places. */
const KEYS: Record<string, number> = {
  KeyW: Key.forward,
  KeyS: Key.back,
  KeyA: Key.left,
  KeyD: Key.right,
  Space: Key.boost,
  KeyF: Key.shoot,
};
const STEPS: Record<string, number> = { KeyQ: -1, KeyE: 1 };

export class Controls {
  /** Of booleits. */
  readonly speed = signal(0);
  /** The share of a thumb's turn that counts. */
  turnShare = 1;

  /** By a key's code, or the name of a device. */
  private readonly held = new Map<string, number>();
  private tapped = 0;
  private turningFor = 0;

  constructor(
    private readonly match: Match,
    private readonly rig: Rig,
    signal: AbortSignal,
  ) {
    const releaseAll = () => this.releaseAll();
    addEventListener("keydown", (event) => this.keyDown(event), { signal });
    addEventListener("keyup", ({ code }) => this.release(code), { signal, capture: true });
    addEventListener("blur", releaseAll, { signal });
    addEventListener("focusin", releaseAll, { signal });
    document.addEventListener("visibilitychange", releaseAll, { signal });
    match.listen((event) => {
      if (event.type === "Arena") this.speed.value ||= event.laws.booleit_speed;
    });
  }

  /** A tap counts once, even if it was over before this asked. */
  take(): Input {
    const keys = [...this.held.values()].reduce((sum, some) => sum | some, this.tapped);
    this.tapped = 0;
    return { keys, aim: this.rig.head.aim, speed: this.speed.value };
  }

  hold(source: string, keys: number): void {
    this.tap(keys & ~(this.held.get(source) ?? 0));
    this.held.set(source, keys);
  }

  tap(keys: number): void {
    if (this.rig.piloting) this.tapped |= keys;
  }

  release(source: string): void {
    this.held.delete(source);
  }

  releaseAll(): void {
    this.held.clear();
    this.tapped = 0;
  }

  /** Changes the booleit speed, or a spectator's zoom. */
  adjust(steps: number): void {
    const laws = this.match.arena.value?.laws;
    if (!laws || !this.rig.piloting) {
      this.rig.zoom(steps);
      return;
    }
    const wanted = this.speed.value + steps * SPEED_STEP;
    this.speed.value = Math.min(Math.max(wanted, laws.slowest_booleit), laws.fastest_booleit);
  }

  /** To the next of the slowest, the usual and the fastest. */
  cycleSpeed(): void {
    const laws = this.match.arena.value?.laws;
    if (!laws) return;
    const faster = [laws.booleit_speed, laws.fastest_booleit].find((one) => one > this.speed.value);
    this.speed.value = faster ?? laws.slowest_booleit;
  }

  /** Turns the camera by a thumb, in radians. */
  look(right: number, up: number): void {
    const share = sensitivity.value * this.turnShare;
    this.rig.turn(right * share, up * (inverted.value ? -share : share));
  }

  /** Turns the camera by the arrow keys. */
  turn(seconds: number): void {
    const axis = (more: string, less: string) => +this.held.has(more) - +this.held.has(less);
    const [right, up] = [axis("ArrowRight", "ArrowLeft"), axis("ArrowUp", "ArrowDown")];
    this.turningFor = right || up ? this.turningFor + seconds : 0;
    const angle = TURN_SPEED * seconds * Math.min(0.15 + this.turningFor / FULL_TURN_SECONDS, 1);
    this.rig.turn(right * angle, up * angle);
  }

  private keyDown(event: KeyboardEvent): void {
    const { code } = event;
    const owners = `input, select, textarea, dialog${code === "Space" ? ", button" : ""}`;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.match.playing || (event.target as Element).closest(owners)) return;
    const steps = STEPS[code];
    if (steps) this.adjust(steps);
    else if (!(code in KEYS || code.startsWith("Arrow"))) return;
    else if (!event.repeat) this.hold(code, KEYS[code] ?? 0);
    event.preventDefault();
  }
}
