/** Booleit boxes and the extra life. */

import { Group, Mesh } from "three";
import type { Moment } from "../model/moment";
import { moved, sub, unit } from "../sim/vector";
import type { Lights } from "./lights";
import { lit, shared } from "./materials";
import { PICKUP_SHAPES } from "./models";
import { PICKUPS } from "./palette";

export class Pickups extends Group {
  private readonly meshes: Mesh[] = [];
  private readonly paint = lit(0.35);

  show({ world, shot }: Moment, lights: Lights): void {
    for (const mesh of this.meshes) mesh.visible = false;
    for (const [id, kind] of world.laws.pickups.entries()) {
      const mesh = this.meshes[id] ?? new Mesh(PICKUP_SHAPES[kind](), this.paint);
      if (!mesh.parent) this.add(mesh);
      this.meshes[id] = mesh;
      const pickup = world.pickups.get(id);
      mesh.visible = pickup !== undefined;
      if (!pickup) continue;
      // Upright to the viewer, so that its shape is known at a glance.
      mesh.position.copy(pickup.pos);
      mesh.up.copy(shot.top);
      mesh.lookAt(shot.eye.x, shot.eye.y, shot.eye.z);
      mesh.rotateX(0.3).rotateY(0.7 * Math.sin(shared.time.value * 1.3 + id));
      lights.glow(
        moved(pickup.pos, unit(sub(pickup.pos, shot.eye)), 1.6),
        5.5,
        PICKUPS[kind],
        0.75,
      );
    }
  }
}
