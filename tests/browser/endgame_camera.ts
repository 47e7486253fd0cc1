/** Lands Endgame's camera every way up and walks it round, then prints the worst that it did. */

import { type Floor, Head } from "../../gamed/games/endgame/client/camera/head";
import * as v from "../../gamed/games/endgame/client/sim/vector";

const FRAME = 1 / 60;
const LAP_FRAMES = 600;

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return (2 * seed) / 2_147_483_647 - 1;
}

const angle = (a: v.Vector, b: v.Vector) => Math.atan2(v.length(v.cross(a, b)), v.dot(a, b));
const worst = { turnPerFrame: 0, tiltAfterLanding: 0, strayAfterLap: 0, steepness: 0 };
const head = new Head();

function note(name: keyof typeof worst, value: number): void {
  worst[name] = Math.max(worst[name], value);
}

function settle(floor: Floor | null, frames: number): void {
  for (let frame = 0; frame < frames; frame++) {
    const { aim, top } = head;
    head.settle(floor, FRAME);
    note("turnPerFrame", Math.max(angle(aim, head.aim), angle(top, head.top)));
  }
}

for (let id = 0; id < 200; id++) {
  for (let look = 0; look < 5; look++) {
    head.turn(3 * random(), 3 * random());
    settle(null, 10);
  }

  // Exactly upside down, face first and back first are where a careless camera has no answer.
  const awkward = [v.scaled(head.top, -1), v.scaled(head.aim, -1), head.aim];
  let up = awkward[id % 8] ?? v.unit(v.vector(random(), random(), random()));
  settle({ id, up, standing: false }, id % 3 ? 0 : 15);
  settle({ id, up, standing: true }, 120);
  note("tiltAfterLanding", Math.abs(v.dot(v.cross(head.aim, head.top), up)));
  settle({ id, up, standing: true }, 240);

  for (const pitch of [9, -9, 1.5]) {
    head.turn(random(), pitch);
    settle({ id, up, standing: true }, 240);
    note("steepness", Math.abs(v.dot(head.aim, up)));
  }

  const start = up;
  for (let frame = 0; frame < LAP_FRAMES; frame++) {
    up = v.unit(v.moved(up, v.alongSurface(head.aim, up), Math.tan((2 * Math.PI) / LAP_FRAMES)));
    settle({ id, up, standing: true }, 1);
  }
  note("strayAfterLap", angle(start, up));
}

console.log(JSON.stringify(worst));
