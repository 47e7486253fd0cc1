/** The three.js scene, and the drawing of one moment. */

import { MathUtils, Mesh, PerspectiveCamera, Points, Scene, WebGLRenderer } from "three";
import type { Event } from "../messages.gen";
import type { Moment, Size } from "../model/moment";
import { alwaysSharp, calm } from "../model/preferences";
import { add, moved } from "../sim/vector";
import type { World } from "../sim/world";
import { Figure } from "./figure";
import { Fire } from "./fire";
import { Gun } from "./gun";
import { Lights } from "./lights";
import { SUN, shared } from "./materials";
import { colour } from "./palette";
import { Pickups } from "./pickups";
import { Resolution } from "./resolution";
import { Rocks } from "./rocks";
import { showSigns } from "./signs";
import { SKY_RADIUS, sky } from "./sky";
import { Sparks } from "./sparks";
import { showCourse, Trails } from "./trails";

const SUNLIGHT = colour(0xffe9c4);

export class Stage {
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(70, 1, 0.15, 1.2 * SKY_RADIUS);
  private readonly resolution = new Resolution();
  private readonly sky = sky();
  private readonly fire = new Fire();
  private readonly rocks = new Rocks();
  private readonly pickups = new Pickups();
  private readonly figures = [0, 1, 2, 3].map((pilot) => new Figure(pilot));
  private readonly gun = new Gun();
  private readonly lights = new Lights();
  private readonly trails = new Trails();
  private readonly sparks = new Sparks();

  /** Null where there is no WebGL. */
  static on(canvas: HTMLCanvasElement): Stage | null {
    // Asked for here, since three.js logs an error when it is refused. Smooth edges would halve
    // the speed of a browser that draws in software.
    const smooth = { antialias: true, failIfMajorPerformanceCaveat: !alwaysSharp.value };
    const context =
      canvas.getContext("webgl2", { alpha: false, ...smooth }) ??
      canvas.getContext("webgl2", { alpha: false, antialias: false });
    return context && new Stage(new WebGLRenderer({ canvas, context }));
  }

  private constructor(private readonly renderer: WebGLRenderer) {
    this.scene.add(this.sky, this.fire, this.rocks, this.pickups, this.lights, ...this.figures);
    this.scene.add(this.camera.add(this.gun));
  }

  hear(event: Event, world: World, now: number): void {
    this.sparks.hear(event, world, now);
  }

  draw(moment: Moment, size: Size): void {
    const { lights } = this;
    const { world, shot, now, playedSeconds } = moment;
    this.frame(moment, size);
    if (!calm.matches) shared.time.value += playedSeconds;
    shared.fire.value = world.fire;

    lights.putOut();
    lights.glow(moved(shot.eye, SUN, SKY_RADIUS), SKY_RADIUS / 14, SUNLIGHT, 2);
    this.sky.position.copy(shot.eye);
    this.fire.show(world);
    this.gun.show(moment);
    for (const part of [...this.figures, this.pickups]) part.show(moment, lights);
    this.trails.show(moment, lights, this.gun.muzzle);
    showCourse(moment, lights);
    showSigns(moment, lights);
    this.rocks.show(moment, lights);
    this.sparks.show(lights, now);
    this.renderer.render(this.scene, this.camera);
  }

  dispose(): void {
    this.scene.traverse((object) => {
      if (!(object instanceof Mesh || object instanceof Points)) return;
      object.geometry.dispose();
      object.material.dispose();
    });
    this.renderer.dispose();
    // A page may have only a few contexts, and the collector is in no hurry to free this one.
    this.renderer.forceContextLoss();
  }

  private frame({ shot, seconds }: Moment, { width, height }: Size): void {
    const { camera, renderer } = this;
    const ratio = this.resolution.after(seconds);
    const [across, down] = [Math.ceil(width * ratio), Math.ceil(height * ratio)];
    const canvas = renderer.domElement;
    if (canvas.width !== across || canvas.height !== down) renderer.setSize(across, down, false);

    const { x, y, z } = add(shot.eye, shot.aim);
    camera.position.copy(shot.eye);
    camera.up.copy(shot.top);
    camera.lookAt(x, y, z);
    camera.fov = MathUtils.radToDeg(shot.fov);
    camera.aspect = width / height;
    camera.updateProjectionMatrix();
  }
}
