/** Everything that shines, given afresh for each picture and drawn in two calls. */

import {
  AdditiveBlending,
  type Color,
  DoubleSide,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from "three";
import type { Vector } from "../sim/vector";

const MOST = 1500;
const FIELDS = ["head", "tail", "tint"]; // A place and a radius, twice; a colour and a strength.
const STRIDE = 4 * FIELDS.length;

// Nothing gets thinner than a pixel or two, and nothing dazzles by passing close to the eye.
const SHARED = `
  attribute vec4 head, tail, tint;
  varying vec4 light;
  varying vec2 spot;
  vec3 seen(vec4 point) { return (viewMatrix * vec4(point.xyz, 1.)).xyz; }
  float widthAt(vec3 at, float radius) { return max(radius, length(at) * .003); }
  void show(vec3 at, vec3 offset) {
    light = vec4(tint.rgb, tint.a * smoothstep(.4, 3., length(at)));
    gl_Position = projectionMatrix * vec4(at + offset, 1.);
  }`;

const GLOW = `
  void main() {
    vec3 at = seen(head), across = normalize(cross(at, vec3(0., 1., .001)));
    spot = position.xy;
    show(at, (across * spot.x + normalize(cross(across, at)) * spot.y) * widthAt(at, head.w));
  }`;

const STREAK = `
  void main() {
    vec4 end = position.y > 0. ? head : tail;
    vec3 at = seen(end), across = normalize(cross(seen(head) - seen(tail), at) + 1e-6);
    spot = vec2(position.x, 0.);
    show(at, across * spot.x * widthAt(at, end.w));
  }`;

class Batch extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private readonly buffer = new InstancedInterleavedBuffer(new Float32Array(MOST * STRIDE), STRIDE);

  constructor(main: string) {
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
        blending: AdditiveBlending,
        vertexShader: SHARED + main,
        fragmentShader: `
          varying vec4 light;
          varying vec2 spot;
          void main() {
            float core = max(1. - length(spot), 0.);
            gl_FragColor = vec4(light.rgb + pow(core, 4.) * light.a * .6, core * core * light.a);
          }`,
      }),
    );
    const square = new PlaneGeometry(2, 2);
    this.geometry.setIndex(square.index).setAttribute("position", square.getAttribute("position"));
    for (const [place, name] of FIELDS.entries()) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * place));
    }
    this.buffer.setUsage(DynamicDrawUsage);
    this.frustumCulled = false;
  }

  empty(): void {
    this.geometry.instanceCount = 0;
    this.buffer.needsUpdate = true;
  }

  put(a: Vector, aRadius: number, b: Vector, bRadius: number, tint: Color, strength: number): void {
    if (this.geometry.instanceCount >= MOST) return;
    const fields = [a.x, a.y, a.z, aRadius, b.x, b.y, b.z, bRadius, ...tint, strength];
    this.buffer.set(fields, this.geometry.instanceCount++ * STRIDE);
  }
}

export class Lights extends Group {
  private readonly glows = new Batch(GLOW);
  private readonly streaks = new Batch(STREAK);

  constructor() {
    super();
    this.add(this.glows, this.streaks);
  }

  putOut(): void {
    this.glows.empty();
    this.streaks.empty();
  }

  glow(at: Vector, radius: number, tint: Color, strength: number): void {
    this.glows.put(at, radius, at, radius, tint, strength);
  }

  streak(...line: Parameters<Batch["put"]>): void {
    this.streaks.put(...line);
  }
}
