/** Prints the share of a thumb's turn that counts, with various pilots in the sights. */

import { turnShare } from "../../gamed/games/endgame/client/input/assist";
import { vector, ZERO } from "../../gamed/games/endgame/client/sim/vector";
import type { World } from "../../gamed/games/endgame/client/sim/world";

const [MATE, RIVAL, DEAD] = [vector(30, 0, 0), vector(0, 30, 0), vector(0, 0, 30)];
const pilots = [ZERO, MATE, RIVAL, DEAD].map((pos) => ({ pos, alive: pos !== DEAD }));
const world = { pilots } as World;

console.log(
  JSON.stringify({
    onRival: turnShare(world, 0, vector(0, 1, 0)),
    nearRival: turnShare(world, 0, vector(Math.sin(0.1), Math.cos(0.1), 0)),
    offRival: turnShare(world, 0, vector(Math.sin(0.2), Math.cos(0.2), 0)),
    onMate: turnShare(world, 0, vector(1, 0, 0)),
    onDeadRival: turnShare(world, 0, vector(0, 0, 1)),
    watching: turnShare(world, null, vector(0, 1, 0)),
  }),
);
