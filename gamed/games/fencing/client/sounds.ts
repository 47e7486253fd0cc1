/** Fencing's sounds, and when each is played. */

import type { Tone } from "@gamed/game";
import { effect } from "@preact/signals";
import type { Event } from "./messages.gen";
import type { Match } from "./model/match";

const melody = (beat: number, ...notes: number[]): Tone[] =>
  notes.map((hertz, index) => ({
    hertz,
    wave: "triangle",
    delay: index * beat,
    seconds: beat * (index === notes.length - 1 ? 3 : 1.2),
    volume: 0.3,
  }));

const SOUNDS = {
  count: melody(0.05, 440),
  start: melody(0.12, 880),
  claim: [{ hertz: 620, toHertz: 820, seconds: 0.07, volume: 0.25 }],
  miss: [{ hertz: 170, toHertz: 110, seconds: 0.18, wave: "square", volume: 0.12 }],
  entry: melody(0.06, 784, 988, 1319),
  gift: melody(0.09, 660, 990),
  win: melody(0.11, 523, 659, 784, 1047, 1319),
  end: melody(0.16, 523, 440, 349),
} satisfies Record<string, Tone[]>;

/** Returns what stops it. */
export function soundFor(match: Match): () => void {
  let before = { phase: match.phase.value, entries: 0, triumphs: 0 };

  function soundOf(event: Event, entries: number): keyof typeof SOUNDS | undefined {
    if (match.triumphs.value > before.triumphs) return "win";
    if (event.type === "Board") {
      if (before.phase === "countdown" && event.phase === "playing") return "start";
      return before.phase === "playing" && event.result ? "end" : undefined;
    }
    if (event.type !== "Update") return undefined;
    if (entries > before.entries) return "entry";
    if (!event.mover && event.clues.length) return "gift";
    if (!match.isOwn(event.mover)) return undefined;
    if (event.claims.length) return "claim";
    return event.marks.some(({ wrong }) => wrong) ? "miss" : undefined;
  }

  match.listen((event) => {
    const entries = match.teams.value[match.team.value ?? -1]?.entries ?? 0;
    const sound = soundOf(event, entries);
    if (sound) match.host.play(SOUNDS[sound]);
    before = { phase: match.phase.value, entries, triumphs: match.triumphs.value };
  });
  return effect(() => {
    const counting = match.phase.value === "countdown";
    if (counting && match.secondsLeft.value > 0) match.host.play(SOUNDS.count);
  });
}
