/** The rules of whatever can be played in this room. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { RIVALS } from "../model/teams";
import type { Status } from "../status";
import type { Camera } from "../view/camera";

const READ = "plaza.rulesRead";
const CUP_GATES = RIVALS.map((team) => `football_team_gate_${team}`);

/** Each is explained where the room has one of its `kinds` of furniture, and none of `unless`. */
const TOPICS = [
  {
    title: "Football",
    kinds: ["football"],
    unless: CUP_GATES,
    text: "come in by a gate, which lends you a kit. Walk into the ball, or click it from the next tile. A goal counts for the net's colour.",
  },
  {
    title: "The Cup",
    kinds: CUP_GATES,
    text: "join a team, and shoot at the goal of your own colour. Get behind the ball, then walk into it or click it. Nobody may stay in a goalmouth for over four seconds. If the scores end level, the next goal wins.",
  },
  {
    title: "Tag",
    kinds: ["icetag_field", "rollerskate_field", "bunnyrun_field"],
    text: "step onto a rink or meadow to join. Whoever is it passes it on by getting next to you.",
  },
  {
    title: "Battle Banzai",
    kinds: ["banzai_tile"],
    text: "step on a tile three times to lock it for a point, before a rival steals it. Ring tiles with locked ones to capture them all. A puck that you kick steps for you.",
  },
  {
    title: "Freeze",
    kinds: ["freeze_tile"],
    text: "throw with Space or the button, or click a block or a tile next to you. Two seconds later it bursts over the marked tiles. Hit rivals, dodge everyone else's snowballs, and break blocks for upgrades.",
  },
  {
    title: "Obstacles",
    kinds: ["spinner", "switch"],
    text: "this room has rules of its own. Keep clear of spinners, and click a switch to go and press it.",
  },
];

const topicsOf = ({ kinds }: Status) => {
  const has = (kind: string) => kinds.has(kind);
  return TOPICS.filter((topic) => topic.kinds.some(has) && !topic.unless?.some(has));
};

/** Unless `quiet`, the rules start open, until those of this room's games have been closed. */
export function useRulesOpen(status: Status, quiet: boolean): [boolean, (open: boolean) => void] {
  const titles = ["Walk", ...topicsOf(status).map(({ title }) => title)];
  const read = () => withStorage((storage) => storage.getItem(READ))?.split(",") ?? [];
  const [open, setOpen] = useState(() => !quiet && titles.some((title) => !read().includes(title)));
  const change = (wanted: boolean) => {
    withStorage((storage) => storage.setItem(READ, [...new Set([...read(), ...titles])].join()));
    setOpen(wanted);
  };
  // They would cover the match.
  const playing = status.play.phase === "running" && status.team !== undefined;
  useEffect(() => {
    if (playing) setOpen(false);
  }, [playing]);
  return [open, change];
}

/** A browser that blocks storage throws on any use of it. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

interface Props {
  status: Status;
  spectating: boolean;
  builder: boolean;
  camera: Camera;
  close(): void;
}

export function Rules({ status, spectating, builder, camera, close }: Props) {
  const ref = useRef<HTMLElement>(null);
  // Where the rules span the screen, the room moves up so that the player's figure is seen.
  useLayoutEffect(() => {
    const own = ref.current?.getBoundingClientRect();
    const view = ref.current?.closest(".plaza-view")?.getBoundingClientRect();
    if (own && view && own.width > view.width / 2) {
      camera.covered = Math.min(view.bottom - own.top, view.height * 0.7);
    }
    return () => {
      camera.covered = 0;
    };
  });
  return (
    <section ref={ref} class="panel plaza-rules" aria-label="How to play">
      {!spectating && (
        <p>
          <b>Walk</b> with a click, a tap or the arrow keys. Drag to look around, and click someone
          to see who they are.
        </p>
      )}
      {builder && (
        <p>
          <b>Build</b> to place furniture, draw the floor and wire up rules. Visitors see each
          change at once.
        </p>
      )}
      {topicsOf(status).map(({ title, text }) => (
        <p key={title}>
          <b>{title}:</b> {text}
        </p>
      ))}
      <button type="button" class="primary" onClick={close}>
        Got it
      </button>
    </section>
  );
}
