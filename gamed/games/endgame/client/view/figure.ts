/** One pilot, as others see them. */

import { Group, Matrix4, Mesh, Quaternion, SphereGeometry, Vector3 } from "three";
import type { Moment } from "../model/moment";
import { teamOf } from "../model/teams";
import { alongSurface, dot, length, moved, scaled, sub, unit } from "../sim/vector";
import { type Pilot, WALKING, type World } from "../sim/world";
import type { Lights } from "./lights";
import { bubble, lit } from "./materials";
import { blaster, leg, suit } from "./models";
import { FLAME, GOLD, teamColour } from "./palette";

const EXHAUST_TICKS = 14;
const ORIGIN = new Vector3();

export class Figure extends Group {
  private readonly legs: Mesh[];
  private readonly gun: Mesh;
  private readonly shield: Mesh;

  constructor(private readonly number: number) {
    super();
    const [team, cloth] = [teamOf(number), lit(0.2)];
    this.legs = [-0.19, 0.19].map((x) =>
      new Mesh(leg(team), cloth).translateX(x).translateY(-0.45),
    );
    this.gun = new Mesh(blaster(team), cloth);
    this.gun.position.set(-0.44, -0.1, 0.4);
    this.shield = new Mesh(new SphereGeometry(1.45, 24, 16), bubble(teamColour(team)));
    this.add(new Mesh(suit(team), cloth), this.gun, this.shield, ...this.legs);
  }

  show({ world, shot, flown, seconds }: Moment, lights: Lights): void {
    const pilot = world.pilots[this.number] as Pilot;
    const appearing = !this.visible;
    this.visible = Boolean(pilot.alive && flown[this.number] && shot.inside !== this.number);
    if (!this.visible) return;
    const size = world.laws.pilotRadius;
    this.position.copy(pilot.pos);
    this.scale.setScalar(size);
    this.pose(pilot, world.tick, appearing ? 1 : 1 - Math.exp(-10 * seconds));
    this.shield.visible = pilot.shieldedUntil > world.tick;

    // The halo is behind them, and grows with distance so that a far pilot still stands out.
    const sight = sub(pilot.pos, shot.eye);
    const far = Math.min(length(sight) / 70, 1.6);
    const behind = moved(pilot.pos, unit(sight), 0.6 * size);
    lights.glow(behind, size * (2 + 1.4 * far), teamColour(teamOf(this.number)), 0.3 + 0.7 * far);
    this.exhaust(world, pilot, lights);
  }

  private pose({ ground, aim, up, keys }: Pilot, tick: number, share: number): void {
    const standing = ground !== null;
    const own = new Vector3(0, 1, 0).applyQuaternion(this.quaternion);
    const top = standing ? up : alongSurface(share === 1 && length(up) ? up : own, aim);
    const ahead = new Vector3().copy(alongSurface(aim, top));
    const wanted = new Matrix4().lookAt(ahead, ORIGIN, new Vector3().copy(top));
    this.quaternion.slerp(new Quaternion().setFromRotationMatrix(wanted), share);
    this.gun.rotation.x = -Math.asin(0.99 * dot(aim, top));
    const stride = standing ? (keys & WALKING ? 0.7 * Math.sin(tick * 0.6) : 0) : 0.2;
    for (const [side, limb] of this.legs.entries()) {
      limb.rotation.x = (standing ? 0 : 0.5) + (side ? stride : -stride);
    }
  }

  private exhaust({ tick, laws }: World, pilot: Pilot, lights: Lights): void {
    const left = 1 - (tick - pilot.boostAt + laws.boostTicks) / EXHAUST_TICKS;
    if (left <= 0 || pilot.boostAt <= tick) return;
    const back = scaled(pilot.aim, -laws.pilotRadius);
    for (let puff = 0; puff < 9; puff++) {
      const at = moved(pilot.pos, back, 0.8 + puff * 0.55 * left);
      lights.glow(at, laws.pilotRadius * (1.1 - puff / 11), puff < 3 ? GOLD : FLAME, 0.8 * left);
    }
  }
}
