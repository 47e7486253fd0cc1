/** The asteroids, and the flames of those that burn. */

import { Group, Mesh } from "three";
import type { Moment } from "../model/moment";
import { length, moved, sub } from "../sim/vector";
import type { Rock } from "../sim/world";
import type { Lights } from "./lights";
import { lava, lit, shared } from "./materials";
import { FLAME } from "./palette";
import { rockShape } from "./rock-shape";
import { anyDirection, seeded } from "./shapes";

const random = seeded(3);
const VENTS = Array.from({ length: 70 }, () => ({ way: anyDirection(random), phase: random() }));

export class Rocks extends Group {
  private readonly meshes: Mesh[] = [];
  private readonly stone = lit(0);
  private readonly lava = lava();

  show({ world, shot }: Moment, lights: Lights): void {
    for (const [id, rock] of world.rocks.entries()) {
      const mesh = this.meshes[id] ?? this.make(id);
      mesh.material = rock.burning ? this.lava : this.stone;
      mesh.position.copy(rock.pos);
      mesh.scale.setScalar(rock.radius);
    }
    const away = ({ pos }: Rock) => length(sub(pos, shot.eye));
    const burning = world.rocks.filter((rock) => rock.burning).sort((a, b) => away(a) - away(b));
    for (const rock of burning) burn(rock, lights);
    const { pos, radius } = burning[0] ?? { pos: shot.eye, radius: 0 };
    shared.blaze.value.set(pos.x, pos.y, pos.z, radius);
  }

  private make(id: number): Mesh {
    const mesh = new Mesh(rockShape(id));
    this.meshes[id] = mesh;
    this.add(mesh);
    return mesh;
  }
}

function burn({ pos, radius }: Rock, lights: Lights): void {
  lights.glow(pos, radius * 2.4, FLAME, 1.5);
  for (const { way, phase } of VENTS) {
    const age = (shared.time.value * 0.45 + phase) % 1;
    const [root, tip] = [
      moved(pos, way, 0.9 * radius),
      moved(pos, way, radius * (1.1 + 0.5 * age)),
    ];
    lights.streak(tip, 0, root, radius * 0.26, FLAME, 0.9 * Math.sin(Math.PI * age));
    lights.glow(moved(pos, way, radius * (1.1 + 0.8 * age)), radius * 0.05, FLAME, 2 * (1 - age));
  }
}
