/** Endgame's sounds, and when each is played. */

import type { Tone } from "@gamed/game";
import type { Event } from "./messages.gen";
import type { Gauges } from "./model/gauges";
import type { Match } from "./model/match";
import type { Moment } from "./model/moment";
import { teamOf } from "./model/teams";
import { length, sub } from "./sim/vector";
import { Key, type Pilot, type World } from "./sim/world";

const EARSHOT = 90;
const ALARM_TICKS = 12;

const melody = (beat: number, ...notes: number[]): Tone[] =>
  notes.map((hertz, index) => ({
    hertz,
    wave: "triangle",
    delay: index * beat,
    seconds: beat * (index === notes.length - 1 ? 3 : 1.2),
    volume: 0.3,
  }));

export const SOUNDS = {
  count: melody(0.05, 440),
  start: melody(0.12, 880),
  shot: [{ hertz: 1100, toHertz: 180, seconds: 0.14, wave: "sawtooth", volume: 0.2 }],
  empty: [{ hertz: 190, seconds: 0.04, wave: "square", volume: 0.15 }],
  boost: [{ hertz: 260, toHertz: 1500, seconds: 0.6, wave: "noise", volume: 0.9 }],
  charged: [{ hertz: 700, toHertz: 1050, seconds: 0.08, volume: 0.15 }],
  land: [{ hertz: 130, toHertz: 50, seconds: 0.16, volume: 0.7 }],
  alarm: [{ hertz: 740, toHertz: 520, seconds: 0.2, wave: "square", volume: 0.12 }],
  hit: melody(0.05, 988, 1319, 1760),
  blast: [{ hertz: 600, toHertz: 90, seconds: 0.35, wave: "noise", volume: 0.5 }],
  death: [
    { hertz: 900, toHertz: 60, seconds: 0.7, wave: "noise", volume: 1 },
    { hertz: 260, toHertz: 50, seconds: 0.7, wave: "sawtooth", volume: 0.25 },
  ],
  back: melody(0.06, 392, 523, 784),
  box: melody(0.06, 660, 990),
  life: melody(0.08, 659, 784, 1319, 1568),
  lesson: melody(0.07, 523, 784, 1047, 1568),
  again: melody(0.09, 440, 392),
  win: melody(0.11, 523, 659, 784, 1047, 1319),
  end: melody(0.16, 523, 440, 349),
} satisfies Record<string, Tone[]>;

type Sound = keyof typeof SOUNDS;

export class Sounds {
  private before: { world: World; gauges: Gauges } | null = null;

  constructor(private readonly match: Match) {
    match.listen((event) => {
      this.play(this.soundOf(event));
      // A whole view may be of any moment, so what differs from the last picture is no deed.
      if (event.type === "Arena") this.before = null;
    });
  }

  /** These come from what is drawn, so that one's own deeds are heard at once. */
  follow({ world, shot }: Moment, gauges: Gauges): void {
    const { before } = this;
    this.before = this.match.playing ? { world, gauges } : null;
    if (!before || !this.before) return;
    const was = before.gauges;
    if (gauges.countdown !== was.countdown) this.play(gauges.countdown ? "count" : "start");
    for (const [number, pilot] of world.pilots.entries()) {
      const earlier = before.world.pilots[number] as Pilot;
      const loudness = 1 - length(sub(pilot.pos, shot.eye)) / EARSHOT;
      if (pilot.booleits < earlier.booleits) this.play("shot", loudness);
      if (number !== shot.inside) continue;
      if (!earlier.alive) this.play("back");
      else if (earlier.ground === null && pilot.ground !== null) this.play("land");
      if (!earlier.booleits && pilot.keys & ~earlier.keys & Key.shoot) this.play("empty");
    }
    if (shot.inside === null) return;
    if (gauges.charge < was.charge - 0.5) this.play("boost");
    if (gauges.charge === 1 && was.charge < 1) this.play("charged");
    const beat = ({ tick }: World) => Math.floor(tick / ALARM_TICKS);
    if (gauges.danger && beat(world) !== beat(before.world)) this.play("alarm");
  }

  private soundOf(event: Event): Sound | null {
    const me = this.match.me.value;
    const ours = (team: number) => me !== null && teamOf(me) === team;
    switch (event.type) {
      case "LifeLost":
        if (event.pilot === me) return "death";
        return event.shooter === me && !ours(teamOf(event.pilot)) ? "hit" : "blast";
      case "Collected":
        return event.kind === "life" || event.pilot === me ? event.kind : null;
      case "Arena":
        return this.before && event.result && (ours(event.result.winner) ? "win" : "end");
      default:
        return null;
    }
  }

  private play(sound: Sound | null, loudness = 1): void {
    if (!sound || loudness <= 0) return;
    this.match.host.play(SOUNDS[sound].map((t) => ({ ...t, volume: (t.volume ?? 1) * loudness })));
  }
}
