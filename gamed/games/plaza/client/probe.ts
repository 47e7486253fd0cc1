/** The canvas's `plaza` property, through which tests and tools see what is drawn. */

import type { Director } from "./director";
import { pointOf } from "./model/iso";
import type { Stage } from "./view/stage";

export interface Probe {
  /** The client coordinates of a tile's centre. */
  pointOf(x: number, y: number): { x: number; y: number };
  /** Everyone as they are drawn now, with `x` and `y` in tiles. Empty until the room is painted. */
  avatars(): {
    seat: number;
    x: number;
    y: number;
    effect: number;
    worn: string;
    gesture?: string;
    seated: boolean;
  }[];
  /** The furniture, with `state` as it is drawn now. */
  items(): { kind: string; x: number; y: number; state: number }[];
  /** The tiles that are marked as the player's way. */
  way(): [x: number, y: number][];
  plan(): string[];
  /** This player's seat, or 0 for a spectator. */
  seat: number;
}

export function probeOf(director: Director, stage: Stage, seat: number): Probe {
  return {
    seat,
    pointOf(x, y) {
      const place = director.room?.terrain.surface({ x, y }) ?? { x, y, z: 0 };
      const [across, down] = stage.camera.toScreen(pointOf(place));
      const { left, top } = stage.canvas.getBoundingClientRect();
      return { x: left + across, y: top + down };
    },
    way: () => stage.marks.way.map(({ x, y }) => [x, y]),
    plan: () => director.room?.layout.plan ?? [],
    items() {
      const { items = [], balls = [] } = director.room ?? {};
      const all = [...items.values(), ...[...balls.values()].map(({ item }) => item)];
      return all.map(({ kind, x, y, state }) => ({ kind: kind.name, x, y, state }));
    },
    avatars() {
      const avatars = stage.painted ? director.room?.avatars.values() : undefined;
      return [...(avatars ?? [])].map(({ seat, glide, effect, look, gesture }) => {
        const { x, y } = glide.at(director.host.now());
        return {
          seat,
          x,
          y,
          effect,
          worn: look.worn,
          gesture,
          seated: !!director.room?.terrain.seatAt({ x, y }),
        };
      });
    },
  };
}
