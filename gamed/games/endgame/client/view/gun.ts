/** The blaster in the player's own hand. It is small and close, so that it enters no rock. */

import { Group, Mesh, Vector3 } from "three";
import type { Moment } from "../model/moment";
import { calm } from "../model/preferences";
import { TEAMS, teamOf } from "../model/teams";
import { lit } from "./materials";
import { blaster } from "./models";

export class Gun extends Group {
  private readonly models = TEAMS.map((team) => new Mesh(blaster(team), lit(0)));
  private booleits = 0;
  private kick = 0;

  constructor() {
    super();
    this.add(...this.models);
    this.scale.setScalar(0.24);
  }

  get muzzle(): Vector3 {
    return this.localToWorld(new Vector3(0, 0, 0.8));
  }

  show({ world, shot, seconds }: Moment): void {
    const pilot = world.pilots[shot.inside ?? -1];
    for (const [team, model] of this.models.entries()) {
      model.visible = shot.inside !== null && teamOf(shot.inside) === team;
    }
    const booleits = pilot?.booleits ?? 0;
    const fired = booleits < this.booleits && !calm.matches;
    this.kick = fired ? 1 : this.kick * Math.exp(-12 * seconds);
    this.booleits = booleits;
    this.position.set(0.25, -0.215, -0.35 + 0.05 * this.kick);
    this.rotation.set(0.08 + 0.14 * this.kick, Math.PI + 0.1, 0);
  }
}
