/** The shaders of solid things. Light is worked out by vertex, which weak GPUs can afford. */

import { AdditiveBlending, type Color, ShaderMaterial, Vector3, Vector4 } from "three";

export const SUN = new Vector3(0.55, 0.68, 0.48).normalize();

/** What many materials read, and the stage sets for each picture. */
export const shared = {
  time: { value: 0 },
  sun: { value: SUN },
  /** The radius of the fire. */
  fire: { value: 1 },
  /** The place and radius of the nearest burning asteroid. */
  blaze: { value: new Vector4() },
};

/** Gives a fragment its `place` in the world, its place on the `model`, and its `outward` normal. */
export const SURFACE = `
  varying vec3 place, model, outward;
  void main() {
    model = position;
    place = (modelMatrix * vec4(position, 1.)).xyz;
    outward = normalize(mat3(modelMatrix) * position);
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.);
  }`;

/** Turbulence from -1 to 1, made by folding space with sines. */
export const SWIRL = `
  float swirl(vec3 p, float time) {
    p += .85 * sin(p.yzx * 1.13 + time);
    p += .46 * sin(p.zxy * 2.31 - time * 1.3);
    p += .24 * sin(p.yzx * 4.77 + time * 1.9);
    p += .11 * sin(p.zxy * 9.93 - time * 2.6);
    return dot(sin(p), cos(p.yzx)) / 1.5;
  }`;

/** For geometry with vertex colours. `glow` is the light that it has even in the dark. */
export function lit(glow: number): ShaderMaterial {
  return new ShaderMaterial({
    vertexColors: true,
    uniforms: { ...shared, glow: { value: glow } },
    vertexShader: `
      uniform vec3 sun;
      uniform vec4 blaze;
      uniform float fire, glow;
      varying vec3 shade;
      void main() {
        vec3 place = (modelMatrix * vec4(position, 1.)).xyz;
        vec3 n = normalize(mat3(modelMatrix) * normal);
        vec3 toEye = cameraPosition - place, toBlaze = blaze.xyz - place;
        float facing = max(dot(n, normalize(toEye)), 0.), day = dot(n, sun);
        float heat = max(dot(n, normalize(place)), 0.) * (1. - smoothstep(0., 36., fire - length(place)));
        heat += 2. * max(dot(n, normalize(toBlaze)), 0.) * pow(blaze.w / length(toBlaze), 1.5);
        vec3 light = vec3(.2, .21, .4) + glow
          + vec3(1.2, 1.04, .74) * smoothstep(-.1, .95, day)
          + vec3(.1, .26, .44) * max(dot(n, normalize(vec3(.3, -.9, -.5))), 0.)
          + vec3(.14, .15, .2) * facing * (1. - max(day, 0.)) * (1. + 30. / (8. + length(toEye)))
          + vec3(.9, .33, .05) * min(heat, 1.);
        shade = color.rgb * light / max(.85 * max(light.r, light.b), 1.) + vec3(.07, .1, .2) * pow(1. - facing, 3.);
        shade = mix(shade, vec3(.1, .11, .25), min(length(toEye) / 900., .2));
        gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.);
      }`,
    fragmentShader: "varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.); }",
  });
}

export function lava(): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: shared,
    vertexShader: SURFACE,
    fragmentShader: `
      uniform float time;
      varying vec3 place, model, outward;
      ${SWIRL}
      void main() {
        float crack = 1. - abs(swirl(model * 4.2, time * .25));
        float rim = 1. - max(dot(normalize(outward), normalize(cameraPosition - place)), 0.);
        vec3 shade = mix(vec3(.16, .03, .04), vec3(.95, .25, .03), smoothstep(.45, .85, crack));
        shade = mix(shade, vec3(1., .9, .4), smoothstep(.84, 1., crack));
        gl_FragColor = vec4(shade + vec3(1., .45, .08) * rim * rim, 1.);
      }`,
  });
}

export function bubble(tint: Color): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    blending: AdditiveBlending,
    uniforms: { ...shared, tint: { value: tint } },
    vertexShader: SURFACE,
    fragmentShader: `
      uniform float time;
      uniform vec3 tint;
      varying vec3 place, model, outward;
      void main() {
        float rim = 1. - abs(dot(normalize(outward), normalize(cameraPosition - place)));
        float band = .07 * sin(model.y * 9. - time * 5.);
        gl_FragColor = vec4(tint * .7 + .4, .1 + band + rim * rim);
      }`,
  });
}
