/** Finds the drawing for a kind of furniture. */

import type { KindOfItem } from "../messages.gen";
import type { Drawing } from "./drawing";
import { gate, goal } from "./football";
import {
  barrier,
  bench,
  bunny,
  lamp,
  plainBox,
  plant,
  pole,
  snowflake,
  star,
  tree,
} from "./scenery";
import { counter, timer, trigger } from "./scoreboards";

const DRAWINGS = new Map(
  Object.entries({
    football_goal: goal,
    football_counter: counter,
    football_gate: gate,
    game_timer: timer,
    wired_rule: trigger,
    icetag_pole: pole("#3f9df0", snowflake),
    rollerskate_pole: pole("#e64fa5", star),
    bunnyrun_pole: pole("#f08a2e", bunny),
    barrier,
    bench,
    plant,
    tree,
    lamp,
  }),
);

export function drawingOf(kind: KindOfItem): Drawing {
  return DRAWINGS.get(kind.name.replace(/_(red|green|blue|yellow)$/, "")) ?? plainBox(kind);
}
