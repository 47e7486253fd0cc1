/** Finds the drawing for a kind of furniture. */

import type { KindOfItem } from "../messages.gen";
import { around } from "../model/iso";
import { familyOf } from "../model/item";
import { isGround } from "../model/terrain";
import { block, drawPuck, teamGate, teleport } from "./arenas";
import { STEEL } from "./colour";
import { type Drawing, whole } from "./drawing";
import { BALL_RADIUS, drawBall, gate, goal, spot } from "./football";
import { door, lever, rule, spinner } from "./gadgets";
import { loneGround } from "./ground";
import * as indoors from "./indoors";
import * as outdoors from "./outdoors";
import { barrier, bunny, lamp, plainBox, plant, pole, snowflake, star, tree } from "./scenery";
import { counter, teamScore, timer } from "./scoreboards";
import * as seats from "./seats";

const DRAWINGS = new Map(
  Object.entries({
    football: whole(around(16, 22, 8), (pen) => {
      pen.context.translate(0, 1 - BALL_RADIUS);
      drawBall(pen, 0, 0);
    }),
    football_goal: goal,
    football_counter: counter,
    football_gate: gate,
    football_team_gate: teamGate("#f4f6ff"),
    football_spot: spot,
    icetag_pole: pole("#3f9df0", snowflake),
    rollerskate_pole: pole("#e64fa5", star),
    bunnyrun_pole: pole("#f08a2e", bunny),
    banzai_gate: teamGate(STEEL),
    banzai_puck: whole(around(18, 18, 8), drawPuck),
    banzai_teleport: teleport,
    freeze_gate: teamGate("#cfeeff"),
    freeze_block: block,
    game_timer: timer,
    team_score: teamScore,
    wired_rule: rule,
    switch: lever,
    door,
    spinner,
    barrier,
    plant,
    tree,
    lamp,
    ...seats,
    ...indoors,
    ...outdoors,
  }),
);

export function drawingOf(kind: KindOfItem): Drawing {
  return DRAWINGS.get(familyOf(kind)) ?? (isGround(kind) ? loneGround(kind) : plainBox(kind));
}
