/** Bursts of light where booleits end, pickups are taken and pilots die. */

import type { Color } from "three";
import type { Event } from "../messages.gen";
import { calm } from "../model/preferences";
import { teamOf } from "../model/teams";
import { moved, type Vector } from "../sim/vector";
import { CLIP_SLOTS, motionOf, type World } from "../sim/world";
import type { Lights } from "./lights";
import { GOLD, PICKUPS, teamColour } from "./palette";
import { anyDirection } from "./shapes";

const MOST_BURSTS = 24;

interface Burst {
  pos: Vector;
  tint: Color;
  radius: number;
  rays: Vector[];
  began: number;
}

export class Sparks {
  private bursts: Burst[] = [];

  hear(event: Event, world: World, now: number): void {
    if (event.type === "Frame") {
      for (const body of event.booleits.filter(({ here }) => !here)) {
        this.burst(motionOf(body).pos, teamColour(teamOf(body.id / CLIP_SLOTS)), 2.5, now);
      }
      for (const body of event.pickups.filter(({ here }) => !here)) {
        this.burst(motionOf(body).pos, PICKUPS[world.laws.pickups[body.id] ?? "box"], 5, now);
      }
    }
    const victim = event.type === "LifeLost" && world.pilots[event.pilot];
    if (!victim) return;
    this.burst(victim.pos, teamColour(teamOf(event.pilot)), 12, now);
    this.burst(victim.pos, GOLD, 7, now);
  }

  show(lights: Lights, now: number): void {
    const ageOf = ({ began, radius }: Burst) => (now - began) / (300 + 100 * radius);
    this.bursts = this.bursts.filter((burst) => ageOf(burst) < 1);
    for (const burst of this.bursts) {
      const { pos, tint, radius, rays } = burst;
      const left = 1 - ageOf(burst);
      lights.glow(pos, radius * (1 - 0.6 * left), tint, 1.6 * left * left);
      for (const ray of rays) {
        const head = moved(pos, ray, radius * (1 - left ** 3));
        const tail = moved(pos, ray, radius * (1 - left ** 2));
        lights.streak(head, 0.06 + radius / 70, tail, 0, tint, 2 * left);
      }
    }
  }

  private burst(pos: Vector, tint: Color, radius: number, began: number): void {
    const rays = Array.from({ length: calm.matches ? 0 : 4 * radius }, () =>
      anyDirection().multiplyScalar(0.4 + 0.6 * Math.random()),
    );
    const burst = { pos, tint, radius, rays, began };
    this.bursts = [...this.bursts.slice(1 - MOST_BURSTS), burst];
  }
}
