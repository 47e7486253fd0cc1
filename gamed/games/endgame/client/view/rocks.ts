/** The asteroids, and the flames of those that burn. */

import { Group, LOD, Mesh } from "three";
import type { Moment } from "../model/moment";
import { length, moved, sub } from "../sim/vector";
import type { Rock } from "../sim/world";
import type { Lights } from "./lights";
import { lava, lit, shared } from "./materials";
import { FLAME } from "./palette";
import { rockShape } from "./rock-shape";
import { anyDirection, seeded } from "./shapes";

const COARSE_FROM_RADII = 8;

const random = seeded(3);
const VENTS = Array.from({ length: 70 }, () => ({ way: anyDirection(random), phase: random() }));

export class Rocks extends Group {
  private readonly models = new Map<string, LOD>();
  private readonly stone = lit(0);
  private readonly lava = lava();

  show({ world, shot }: Moment, lights: Lights): void {
    for (const model of this.models.values()) model.visible = false;
    for (const [id, rock] of world.rocks.entries()) {
      const key = `${id} ${rock.burning}`;
      const model = this.models.get(key) ?? this.make(id, rock);
      this.models.set(key, model);
      model.visible = true;
      model.position.copy(rock.pos);
      model.scale.setScalar(rock.radius);
    }
    const away = ({ pos }: Rock) => length(sub(pos, shot.eye));
    const burning = world.rocks.filter((rock) => rock.burning).sort((a, b) => away(a) - away(b));
    for (const rock of burning) burn(rock, lights);
    const { pos, radius } = burning[0] ?? { pos: shot.eye, radius: 0 };
    shared.blaze.value.set(pos.x, pos.y, pos.z, radius);
  }

  private make(id: number, { burning, radius }: Rock): LOD {
    const material = burning ? this.lava : this.stone;
    const model = new LOD()
      .addLevel(new Mesh(rockShape(id, 15, 70), material))
      .addLevel(new Mesh(rockShape(id, 9, 0), material), COARSE_FROM_RADII * radius, 0.1);
    this.add(model);
    return model;
  }
}

function burn({ pos, radius }: Rock, lights: Lights): void {
  lights.glow(pos, radius * 2.4, FLAME, 1.5);
  for (const { way, phase } of VENTS) {
    const age = (shared.time.value * 0.45 + phase) % 1;
    const strength = 0.5 * Math.sin(Math.PI * age);
    lights.glow(
      moved(pos, way, radius * (1 + 0.3 * age)),
      radius * (0.6 - 0.4 * age),
      FLAME,
      strength,
    );
    lights.glow(moved(pos, way, radius * (1.1 + 0.8 * age)), radius * 0.04, FLAME, 2 * (1 - age));
  }
}
