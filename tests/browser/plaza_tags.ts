/** Lets a crowd mill about under their name tags, then prints what the tags did. */

import { overlaps } from "../../gamed/games/plaza/client/model/iso";
import { Tags } from "../../gamed/games/plaza/client/view/tags";

const FRAME_MS = 20;

function tagAt(seat: number, x: number, y: number) {
  const box = { left: x - 30, top: y - 17, right: x + 30, bottom: y - 1 };
  const face = { left: x - 6, top: y + 14, right: x + 6, bottom: y + 26 };
  return { seat, box, face, pinned: seat === 0 };
}

const tags = new Tags();
const seen = { overlaps: 0, fewestShown: 100, ownHidden: 0, quickestReturnMs: Infinity };
const last = new Map<number, { lift: number; since: number }>();

for (let now = 0; now < 5000; now += FRAME_MS) {
  const crowd = Array.from({ length: 100 }, (_, seat) =>
    tagAt(seat, 500 * Math.sin(seat * 7 + now / 9000), 250 * Math.sin(seat * 11 - now / 7000)),
  );
  const lifts = tags.arrange(crowd, now);
  const boxes = crowd.flatMap(({ seat, box }) => {
    const lift = lifts.get(seat);
    return lift === undefined ? [] : { ...box, top: box.top - lift, bottom: box.bottom - lift };
  });
  for (const box of boxes) {
    seen.overlaps += boxes.filter((other) => other !== box && overlaps(box, [0, 0], other)).length;
  }
  seen.fewestShown = Math.min(seen.fewestShown, boxes.length);
  seen.ownHidden += Number(lifts.get(0) !== 0);
  for (const { seat } of crowd) {
    const [lift, before] = [lifts.get(seat) ?? Infinity, last.get(seat)];
    if (before && lift < before.lift) {
      seen.quickestReturnMs = Math.min(seen.quickestReturnMs, now - before.since);
    }
    if (lift !== before?.lift) last.set(seat, { lift, since: now });
  }
}

const pair = new Tags().arrange([tagAt(0, 0, 0), tagAt(1, 25, 0)], 0);
console.log(JSON.stringify({ ...seen, pair: [...pair.values()] }));
