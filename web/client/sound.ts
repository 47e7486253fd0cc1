/** A small synthesiser, and the switch that mutes it. */

import { signal } from "@preact/signals";
import type { Tone } from "./game";
import { Stored } from "./stored";

const LOUDEST = 0.35;
const SILENT = 0.0001;
const ATTACK_SECONDS = 0.005;

const storedMute = new Stored("localStorage", "muted");
export const muted = signal(storedMute.value !== "");

let audio: AudioContext | null = null;

export function toggleMute(): void {
  muted.value = !muted.value;
  storedMute.value = muted.value ? "yes" : "";
  play([{ hertz: 660, toHertz: 880, seconds: 0.12 }]);
}

export function play(tones: readonly Tone[]): void {
  if (!document.hidden) playAnyway(tones);
}

function playAnyway(tones: readonly Tone[]): void {
  if (muted.value || audio?.state !== "running") return;
  for (const tone of tones) sound(audio, tone);
}

/** Somebody wants the player. */
export function chime(): void {
  play([784, 1047].map((hertz, i) => ({ hertz, delay: i * 0.1, seconds: 0.25, volume: 0.3 })));
}

/** A match waits for the player, who may be in another tab. */
export function alarm(): void {
  const notes = [659, 880, 1319, 659, 880, 1319];
  playAnyway(notes.map((hertz, i) => ({ hertz, delay: i * 0.14, seconds: 0.3, wave: "triangle" })));
}

function sound(context: AudioContext, tone: Tone): void {
  const start = context.currentTime + (tone.delay ?? 0);
  const end = start + tone.seconds;
  const { source, output } = voice(context, tone);
  output.frequency.setValueAtTime(tone.hertz, start);
  if (tone.toHertz) output.frequency.exponentialRampToValueAtTime(tone.toHertz, end);

  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(LOUDEST * (tone.volume ?? 0.5), start + ATTACK_SECONDS);
  envelope.gain.exponentialRampToValueAtTime(SILENT, end);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(end);
}

/** Noise has no pitch of its own, so a band-pass filter gives it one. */
function voice(context: AudioContext, { wave = "sine", seconds }: Tone) {
  if (wave !== "noise") {
    const source = new OscillatorNode(context, { type: wave });
    return { source, output: source };
  }
  const { sampleRate } = context;
  const buffer = new AudioBuffer({ sampleRate, length: Math.ceil(seconds * sampleRate) || 1 });
  const samples = buffer.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  const source = new AudioBufferSourceNode(context, { buffer });
  const output = new BiquadFilterNode(context, { type: "bandpass" });
  source.connect(output);
  return { source, output };
}

/** Browsers let sound start only from a gesture. */
function wake(): void {
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
}

addEventListener("pointerup", wake, { capture: true });
addEventListener("keydown", wake, { capture: true });
