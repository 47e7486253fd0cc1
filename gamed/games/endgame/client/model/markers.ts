/** Labels on the screen for pilots, pickups and the end of a flight, seen or not. */

import { device } from "../input/device";
import { contactTime, cross, dot, length, sub, type Vector } from "../sim/vector";
import { boostEndOf, isFatal, secondsOf } from "./course";
import type { Match } from "./match";
import type { Moment, Size } from "./moment";
import { teamOf } from "./teams";

/** In pixels: what is out of view is marked on a ring this far inside the picture's edges. */
const MARGIN = { x: 50, y: 100 };
/** The same, clear of the buttons on the glass. */
const TOUCH_MARGIN = { upright: { x: 50, y: 210 }, sideways: { x: 180, y: 100 } };
const SCOREBOARD_HEIGHT = 54;
const APART = 62;
const SHORTEST_FLIGHT_SECONDS = 0.5;

export interface Marker {
  id: string;
  kind: "rival" | "mate" | "shooter" | "box" | "life" | "landing" | "doom" | "drift" | "goal";
  team?: number;
  label: string;
  detail: string;
  /** From the middle of the picture, in pixels. */
  x: number;
  y: number;
  /** The thing's radius on the screen. */
  radius: number;
  /** How far above it a tag may reach, without going under the scoreboard. */
  headroom: number;
  sight: "clear" | "hidden" | "outside";
}

export function markersOf(moment: Moment, match: Match, size: Size): Marker[] {
  const { world, shot, course, goal } = moment;
  const me = match.me.value;
  const away = (pos: Vector) => length(sub(pos, shot.eye));
  const mark = (pos: Vector, radius: number) => ({
    ...placed(moment, size, pos, radius),
    detail: me === null ? "" : `${Math.round(away(pos))} m`,
  });
  const markers: Marker[] = [];

  if (goal) {
    markers.push({ id: "goal", kind: "goal", label: goal.label, ...mark(goal.pos, goal.radius) });
  }

  if (shot.inside !== null && !match.flight.value) {
    const nearestFirst = [...world.pickups.values()].sort((a, b) => away(a.pos) - away(b.pos));
    for (const kind of ["box", "life"] as const) {
      const pickup = nearestFirst.find((one) => one.kind === kind);
      if (pickup) markers.push({ id: kind, kind, label: "", ...mark(pickup.pos, 2) });
    }
  }

  const end = course?.begun && course.path.at(-1);
  if (end && secondsOf(course) > SHORTEST_FLIGHT_SECONDS) {
    markers.push({
      id: "course",
      kind: isFatal(course) ? "doom" : course.end === "rock" ? "landing" : "drift",
      label: { rock: "Landing", burning: "Burning", fire: "Fire", open: "Drifting" }[course.end],
      ...mark(end, 0),
      detail: course.end === "open" ? "" : `${secondsOf(course).toFixed(1)} s`,
    });
  }

  const boostEnd = boostEndOf(world, shot.inside, course);
  if (course && boostEnd) {
    const label = isFatal(course) ? "A boost would burn" : "A boost lands here";
    const kind = isFatal(course) ? "doom" : "landing";
    const marker = { id: "boost", kind, label, ...mark(boostEnd, 0), detail: "" } as const;
    if (marker.sight !== "outside") markers.push(marker);
  }

  const killer = me !== null && !world.pilots[me]?.alive && match.deaths.value[me]?.shooter;
  for (const [pilot, { alive, pos }] of world.pilots.entries()) {
    if (!alive || pilot === shot.inside || match.flight.value) continue;
    const team = teamOf(pilot);
    const mate = me === null || teamOf(me) === team;
    markers.push({
      id: `pilot ${pilot}`,
      kind: pilot === killer ? "shooter" : mate ? "mate" : "rival",
      team,
      label: match.nameOf(pilot),
      ...mark(pos, 1.3 * world.laws.pilotRadius),
    });
  }
  return [...markers.filter(({ sight }) => sight !== "outside"), ...spread(markers, size)];
}

/** Those that are out of view go on the ring, and are nudged along it until they do not overlap. */
function spread(markers: Marker[], { width, height }: Size): Marker[] {
  const held = width < height ? "upright" : "sideways";
  const margin = device.value === "touch" ? TOUCH_MARGIN[held] : MARGIN;
  const wide = Math.max(width / 2 - margin.x, width / 4);
  const high = Math.max(height / 2 - margin.y, height / 5);
  const outside = markers
    .filter(({ sight }) => sight === "outside")
    .map((marker) => ({ marker, angle: Math.atan2(marker.y / high, marker.x / wide) }));
  const least = APART / Math.sqrt(wide * high);
  for (let round = 0; round < 3; round++) {
    for (const [place, a] of outside.entries()) {
      for (const b of outside.slice(place + 1)) {
        const gap = Math.atan2(Math.sin(b.angle - a.angle), Math.cos(b.angle - a.angle));
        const nudge = (Math.max(least - Math.abs(gap), 0) / 2) * (gap < 0 ? -1 : 1);
        a.angle -= nudge;
        b.angle += nudge;
      }
    }
  }
  return outside.map(({ marker, angle }) => {
    return { ...marker, x: wide * Math.cos(angle), y: high * Math.sin(angle) };
  });
}

function placed({ world, shot }: Moment, { width, height }: Size, pos: Vector, radius: number) {
  const offset = sub(pos, shot.eye);
  const [across, down] = [dot(offset, cross(shot.aim, shot.top)), -dot(offset, shot.top)];
  const depth = dot(offset, shot.aim);
  const scale = height / 2 / Math.tan(shot.fov / 2) / depth;
  const [x, y] = [across * scale, down * scale];
  if (depth > 0 && Math.abs(x) < width / 2 - 12 && Math.abs(y) < height / 2 - 48) {
    // An asteroid that is itself marked does not hide its own middle.
    const blocked = world.rocks.some(
      (rock) => rock.pos !== pos && contactTime(sub(shot.eye, rock.pos), offset, rock.radius) < 1,
    );
    const headroom = height / 2 + y - SCOREBOARD_HEIGHT;
    return { x, y, radius: radius * scale, headroom, sight: blocked ? "hidden" : "clear" } as const;
  }
  return { x: across, y: down, radius: 0, headroom: 0, sight: "outside" } as const;
}
