/** Nebulae, stars and the sun. They never move, so they tell a pilot how they have turned. */

import {
  AdditiveBlending,
  BackSide,
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  Mesh,
  Points,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { SUN } from "./materials";
import { colour } from "./palette";
import { anyDirection, hills, seeded } from "./shapes";

export const SKY_RADIUS = 1500;
const STARS = 1600;
const GALAXY_POLE = new Vector3(0.4, 0.85, -0.35).normalize();
const [DEEP, VIOLET, TEAL] = [colour(0x090c22), colour(0x35297a), colour(0x12506b)];
const SUNLIGHT = colour(0x8f88a8);

const VERTEX = `
  varying vec3 shade;
  void main() {
    shade = color.rgb;
    gl_PointSize = 1.5 + 2. * color.g * color.g;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.);
  }`;

export function sky(): Group {
  return new Group().add(nebulae(), stars());
}

function nebulae(): Mesh {
  const geometry = new SphereGeometry(SKY_RADIUS, 56, 32);
  const places = geometry.getAttribute("position");
  const colours = Array.from({ length: places.count }, (_, at) => {
    const way = new Vector3().fromBufferAttribute(places, at).normalize();
    const band = Math.exp(-5 * (way.dot(GALAXY_POLE) + 0.18 * hills(way, 3, 1)) ** 2);
    const cloud = VIOLET.clone().lerp(TEAL, 0.45 + 0.45 * hills(way, 1.8, 4));
    const shade = DEEP.clone().lerp(cloud, 0.12 + band * (0.6 + 0.3 * hills(way, 7, 2)));
    return shade.lerp(SUNLIGHT, 0.35 * Math.max(way.dot(SUN), 0) ** 30).toArray();
  });
  geometry.setAttribute("color", new Float32BufferAttribute(colours.flat(), 3));
  const material = new ShaderMaterial({
    side: BackSide,
    vertexColors: true,
    depthWrite: false,
    vertexShader: VERTEX,
    fragmentShader: "varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.); }",
  });
  // After the solid things, so that what they cover is never shaded.
  return Object.assign(new Mesh(geometry, material), { renderOrder: 1 });
}

function stars(): Points {
  const random = seeded(7);
  const places = Array.from({ length: STARS }, () => anyDirection(random).setLength(SKY_RADIUS));
  const colours = places.flatMap(() => {
    const [light, warmth] = [0.3 + 0.7 * random() ** 3, 0.3 * random() - 0.2];
    return [light * (1 + warmth), light, light * (1 - warmth)];
  });
  const geometry = new BufferGeometry().setFromPoints(places);
  geometry.setAttribute("color", new Float32BufferAttribute(colours, 3));
  const material = new ShaderMaterial({
    vertexColors: true,
    transparent: true,
    depthWrite: false,
    blending: AdditiveBlending,
    vertexShader: VERTEX,
    fragmentShader: `
      varying vec3 shade;
      void main() { gl_FragColor = vec4(shade, 1.3 - 2. * length(gl_PointCoord - .5)); }`,
  });
  return new Points(geometry, material);
}
