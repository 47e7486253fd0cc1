/** Sounds, celebrations and words for what happens, timed to what is seen. */

import type { Host, Tone } from "@gamed/game";
import { signal } from "@preact/signals";
import { ALARM, GOLD, teamColour, WHITE } from "./art/colour";
import type { Burst, Event, Frame, Goal, Placing, Play, Result, Side, Tag } from "./messages.gen";
import { FUSE_TICKS } from "./model/freeze";
import { type Item, lockedBy, playsCup } from "./model/item";
import type { Avatar, Changes, Room } from "./model/room";
import { capital } from "./model/teams";
import { faint, SOUNDS } from "./sounds";
import { PARTY } from "./view/confetti";
import type { Stage } from "./view/stage";
import { UPGRADE_NAMES } from "./wording";

const RULE_LIT_MS = 400;
const ANNOUNCED_MS = 3000;
const NOTICE_MS = 6000;
const RESULT_MS = 6000;
const MOST_NOTICES = 3;
const LAST_SECONDS = 5;
const PORTAL = "#c77dff";

interface Passing {
  id: number;
  text: string;
  /** An announcement's is a team's colour, `tag` or `time`; a notice's, `wired` or `warning`. */
  tone: string;
  until: number;
}

export interface Outcome {
  winner: string;
  sides: Side[];
  placings: (Placing & { name: string })[];
}

export class Fanfare {
  /** The latest of each tone, so that a tag in one corner does not wipe out a goal in another. */
  readonly announcements = signal<(Passing & { headline: string })[]>([]);
  readonly notices = signal<Passing[]>([]);
  readonly outcome = signal<Outcome | undefined>(undefined);
  readonly aborted = signal(false);
  private shown = 0;
  private concludedAt = 0;

  constructor(
    private readonly host: Host,
    private readonly stage: Stage,
  ) {}

  expire({ play }: Room, now: number): void {
    // However soon the next match starts, there is time to read who won the last.
    if (play.phase !== "idle" && now > this.concludedAt + RESULT_MS) this.outcome.value = undefined;
    for (const list of [this.announcements, this.notices]) {
      const fresh = list.value.filter(({ until }) => now < until);
      if (fresh.length < list.value.length) list.value = fresh;
    }
  }

  hear(room: Room, event: Event): void {
    const later = (act: () => void) => this.cue(room, room.outcomeAt, act);
    switch (event.type) {
      case "Kick":
        this.cue(room, room.stepsAt, () => this.host.play(SOUNDS.kick));
        break;
      case "Goal":
        later(() => this.cheerGoal(room, event));
        break;
      case "Tag":
        later(() => this.cheerTag(room, event));
        break;
      case "NewTagger":
        later(() => {
          this.announce("", `${this.nameOf(event.seat)} is it now`, "tag");
          this.sound(SOUNDS.tag, event.seat);
        });
        break;
      case "Capture":
        later(() => {
          const tiles = event.tiles === 1 ? "a tile" : `${event.tiles} tiles`;
          this.announce("", `${this.nameOf(event.seat)} captures ${tiles}`, event.team);
          this.host.play(SOUNDS.capture);
        });
        break;
      case "Upgraded":
        later(() => {
          this.announce("", UPGRADE_NAMES[event.upgrade], "time");
          this.host.play(SOUNDS.upgrade);
        });
        break;
      case "Notice":
        later(() => this.notify(event.text, event.warning ? "warning" : "wired"));
        break;
      case "Result":
        // A recording ends with a whole scene, which would replace this room and its cues.
        if (this.host.replay) this.conclude(room, event);
        else room.cues.add(room.outcomeAt, () => this.conclude(room, event));
        break;
    }
  }

  follow(room: Room, frame: Frame, changes: Changes): void {
    if (frame.play) this.keepTime(changes.play, frame.play);
    for (const { seat, from, to, at } of changes.teleports) {
      for (const end of [from, to]) this.stage.sparks.add("puff", end, PORTAL, at);
      this.cue(room, at, () => this.sound(SOUNDS.teleport, seat));
    }
    this.cue(room, room.outcomeAt, () => {
      for (const avatar of changes.redressed) this.cheerDress(avatar, [WHITE, GOLD]);
      for (const avatar of changes.recruits)
        this.cheerDress(avatar, [teamColour(avatar.team ?? "")]);
      for (const burst of frame.bursts) this.showBurst(room, burst);
      for (const box of frame.fired.flatMap((id) => room.items.get(id) ?? [])) {
        box.litUntil = this.host.now() + RULE_LIT_MS;
      }
      // However many items change at once, each sound is played once.
      const sounds = new Set(changes.switched.map((item) => this.showState(item)));
      for (const tones of sounds) if (tones) this.host.play(tones);
    });
  }

  /** Someone who comes back to the tab should meet the present, and no stale fanfare. */
  private cue(room: Room, at: number, act: () => void): void {
    if (!document.hidden) room.cues.add(at, act);
  }

  private keepTime(before: Play, { phase, seconds, sides, snowballs }: Play): void {
    const ending = phase === "running" && seconds <= LAST_SECONDS && sides.length > 0;
    if (phase === "running" && (before.phase === "idle" || before.phase === "lead_in")) {
      if (sides.length > 0) this.announce("Go!", "", "time");
      this.host.play(SOUNDS.go);
    } else if (phase === "running" && before.phase === "running" && seconds > before.seconds) {
      this.announce("Golden goal!", "", "time");
      this.host.play(SOUNDS.go);
    } else if ((ending || phase === "lead_in") && seconds !== before.seconds) {
      this.host.play(SOUNDS.beep);
    }
    const thrown = snowballs.filter(({ fuse_ticks }) => fuse_ticks === FUSE_TICKS);
    if (thrown.length > 0) this.sound(SOUNDS.throw, ...thrown.map(({ seat }) => seat));
  }

  private showState(item: Item): Tone[] | undefined {
    const team = lockedBy(item);
    if (team) {
      this.stage.sparks.add("lock", item, teamColour(team), this.host.now());
      return SOUNDS.lock;
    }
    if (item.kind.name === "switch") return SOUNDS.switch;
    if (item.kind.name === "light_tile") return SOUNDS.light;
    return item.kind.name === "door" ? SOUNDS.door : undefined;
  }

  private showBurst({ avatars, terrain }: Room, { seat, tiles, hit }: Burst): void {
    const team = avatars.get(seat)?.team ?? "time";
    for (const tile of tiles) {
      this.stage.sparks.add("burst", terrain.surface(tile), teamColour(team), this.host.now());
    }
    this.sound(SOUNDS.burst, seat, ...hit);
    if (hit.length === 0) return;
    this.sound(SOUNDS.frozen, seat, ...hit);
    const names = hit.map((victim) => this.nameOf(victim)).join(" and ");
    this.announce("", `${this.nameOf(seat)} froze ${names}`, team);
  }

  private cheerDress({ seat, glide }: Avatar, colours: string[]): void {
    this.stage.confetti.burst(glide.at(this.host.now()), colours, 12, this.host.now());
    if (seat === this.host.room.seat) this.host.play(SOUNDS.kit);
  }

  private cheerGoal(room: Room, { seat, ball, colour }: Goal): void {
    const now = this.host.now();
    const net = room.balls.get(ball)?.glide.at(now);
    if (net) this.stage.confetti.burst(net, [teamColour(colour), WHITE, GOLD], 70, now);
    const team = room.avatars.get(seat)?.team;
    const own = team !== colour && playsCup(room.terrain.kinds, team);
    if (own) this.announce("Own goal!", `${this.nameOf(seat)} scores for ${colour}`, colour);
    else this.announce("Goal!", `${this.nameOf(seat)} scores`, colour);
    this.host.play(SOUNDS.goal);
  }

  private cheerTag(room: Room, { tagger, tagged }: Tag): void {
    const caught = room.avatars.get(tagged)?.glide.target;
    if (caught) this.stage.confetti.burst(caught, [ALARM, WHITE], 20, this.host.now());
    this.announce("", `${this.nameOf(tagger)} tagged ${this.nameOf(tagged)}`, "tag");
    this.sound(SOUNDS.tag, tagger, tagged);
  }

  private conclude({ avatars, play }: Room, { winner, placings }: Result): void {
    const winners = [...avatars.values()].filter(({ team }) => team === winner);
    for (const { glide } of winners)
      this.stage.confetti.burst(glide.target, PARTY, 60, this.host.now());
    const won = winners.some(({ seat }) => seat === this.host.room.seat);
    this.host.play(won ? SOUNDS.victory : SOUNDS.timeUp);
    // A replay's page has a result of its own.
    if (placings.length === 0 || this.host.replay) {
      this.announce(winner ? `${capital(winner)} wins!` : "Time's up!", "", winner || "time");
      return;
    }
    const named = placings.map((placing) => ({ ...placing, name: this.nameOf(placing.seat) }));
    this.concludedAt = this.host.now();
    this.outcome.value = { winner, sides: play.sides, placings: named };
  }

  /** It is loud for those whom it is about. */
  private sound(tones: Tone[], ...seats: number[]): void {
    this.host.play(seats.includes(this.host.room.seat) ? tones : faint(tones));
  }

  private announce(headline: string, text: string, tone: string): void {
    const until = this.host.now() + ANNOUNCED_MS;
    const others = this.announcements.value.filter((one) => one.tone !== tone);
    this.announcements.value = [...others, { id: ++this.shown, headline, text, tone, until }];
  }

  /** A rule that says the same again and again keeps one notice up, and is heard once. */
  notify(text: string, tone: "wired" | "warning"): void {
    const same = this.notices.value.find((one) => one.text === text && one.tone === tone);
    const until = this.host.now() + NOTICE_MS;
    if (same) {
      same.until = until;
      return;
    }
    const kept = this.notices.value.slice(1 - MOST_NOTICES);
    this.notices.value = [...kept, { id: ++this.shown, text, tone, until }];
    this.host.play(SOUNDS.notice);
  }

  private nameOf(seat: number): string {
    return this.stage.overhead.occupants.get(seat)?.name ?? "Someone";
  }
}
