/** The `Host` of a replay: it feeds the game a recording, on a clock that the viewer controls. */

import { computed, signal } from "@preact/signals";
import type { Match } from "../api";
import type { Bytes } from "../codec";
import type { Tone } from "../game";
import { GameLink } from "../game-link";
import { decode } from "../messages.gen";
import { play } from "../sound";
import type { Recording } from "./recording";

export const SPEEDS = [0.5, 1, 2, 4, 8];

const FASTEST_AUDIBLE = 2;
const LONGEST_STEP_MS = 500; // A hidden tab draws nothing, and must miss nothing.
const LEAP_MS = 60_000; // Whatever the game was in the middle of is over by then.

export class Playback extends GameLink {
  override readonly replay = true;
  readonly position = signal(0);
  readonly paused = signal(false);
  readonly speed = signal(1);
  readonly ended = computed(() => this.position.value >= this.duration);
  readonly duration: number;
  /** While the viewer holds the slider, it must not move from under them. */
  held = false;

  /** The place in the recording. It runs on past the end, so that the picture comes to rest. */
  private head = 0;
  /** What `now` is at the recording's start. */
  private origin = 0;
  private next = 0;
  private audible = false;

  constructor(
    private readonly recording: Recording,
    match: Match,
  ) {
    super(recording.room);
    this.duration = recording.duration;
    // The recording was closed before this was announced.
    if (match.aborted) this.tell({ type: "Aborted", detail: "" });
  }

  override readonly now = (): number => this.origin + this.head;

  override readonly play = (tones: readonly Tone[]): void => {
    if (this.audible) play(tones);
  };

  /** Call it once the game is running. Returns what stops it. */
  start(): () => void {
    let last = performance.now();
    const step = () => {
      request = requestAnimationFrame(step);
      const real = performance.now();
      this.advance(Math.min(real - last, LONGEST_STEP_MS));
      last = real;
    };
    let request = requestAnimationFrame(step);
    this.seek(0);
    return () => cancelAnimationFrame(request);
  }

  toggle(): void {
    const again = this.ended.value;
    if (again) this.seek(0);
    this.paused.value = !again && !this.paused.value;
  }

  seek(wanted: number): void {
    if (this.state.value !== "running") return;
    const { keyframes } = this.recording;
    const target = Math.min(Math.max(wanted, keyframes[0].at), this.duration);
    const keyframe = keyframes.findLast(({ at }) => at <= target) ?? keyframes[0];
    this.audible = false;
    this.origin = this.now() + LEAP_MS - keyframe.at;
    this.head = keyframe.at;
    this.next = keyframe.next;
    for (const payload of keyframe.payloads) this.show(payload);
    this.runTo(target);
  }

  private advance(realMs: number): void {
    const running = !this.paused.value && !this.held && !this.ended.value;
    this.audible = running && this.speed.value <= FASTEST_AUDIBLE;
    if (running || this.ended.value) this.runTo(this.head + realMs * this.speed.value);
  }

  /** The game hears each event with the clock at that event's own time. */
  private runTo(target: number): void {
    const { events } = this.recording;
    for (let event = events[this.next]; event && event.at <= target; event = events[++this.next]) {
      this.head = event.at;
      this.show(event.payload);
    }
    this.head = target;
    this.position.value = Math.min(target, this.duration);
  }

  /** A game skips the types that it does not know, as any client does. */
  private show(payload: Bytes): void {
    const event = decode(payload);
    if (event) this.tell(event);
    else this.deliver(payload);
  }
}
