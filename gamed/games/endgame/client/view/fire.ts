/** The sphere of fire: faint embers from afar, and a wall of flame to whoever comes near. */

import { AdditiveBlending, BackSide, Mesh, ShaderMaterial, SphereGeometry } from "three";
import { TICK_RATE, type World } from "../sim/world";
import { SURFACE, SWIRL, shared } from "./materials";

const FLARE_TICKS = 3 * TICK_RATE;

export class Fire extends Mesh {
  private readonly fury: { value: number };

  constructor() {
    const fury = { value: 0 };
    const material = new ShaderMaterial({
      side: BackSide,
      transparent: true,
      depthWrite: false,
      blending: AdditiveBlending,
      uniforms: { ...shared, fury },
      vertexShader: SURFACE,
      fragmentShader: `
        uniform float time, fury;
        varying vec3 place, model, outward;
        ${SWIRL}
        void main() {
          vec3 sight = place - cameraPosition;
          float near = 1. - smoothstep(8., 64., length(sight));
          float edge = 1. - abs(dot(normalize(outward), normalize(sight)));
          float heat = min(near * near + pow(edge, 3.) + .25 * fury, 1.);
          float flame = 1. - abs(swirl(model * 24., time * .7));
          float patches = smoothstep(-.8, 1.2, dot(sin(model * 4. + time * .1), cos(model.zxy * 5.)));
          float tongue = pow(max(flame, 0.), mix(5., 1.5, heat));
          vec3 shade = mix(vec3(.9, .16, .04), vec3(1., .5, .1), tongue);
          shade += vec3(0., .35, .3) * heat * pow(tongue, 4.);
          gl_FragColor = vec4(shade, tongue * (.02 + .2 * patches * patches + .6 * heat) + .6 * heat * heat + .1 * heat);
        }`,
    });
    super(new SphereGeometry(1, 48, 28), material);
    this.fury = fury;
  }

  show({ fire, tick, laws }: World): void {
    this.scale.setScalar(Math.max(fire, 0.01));
    this.fury.value = Math.min(Math.max((tick - laws.endTick) / FLARE_TICKS, 0), 1);
  }
}
