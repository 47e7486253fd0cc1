/** Plays `script` to Plaza's model on a fake clock, and prints how the first seat's walk is drawn. */

import { decode } from "../../gamed/games/plaza/client/messages.gen";
import { Room } from "../../gamed/games/plaza/client/model/room";
import { Walk } from "../../gamed/games/plaza/client/model/walk";

interface Moment {
  click?: [number, number];
  /** Each is an event's bytes, or null for a refusal. */
  heard: (number[] | null)[];
}

/** One for each 10 ms. */
declare const script: { scene: number[]; moments: Moment[] };

const scene = decode(Uint8Array.from(script.scene));
const room = scene?.type === "Scene" ? new Room(scene) : undefined;
const glide = room?.avatars.get(1)?.glide;
if (!room || !glide) throw new Error("The scene has no first seat.");
const walk = new Walk(room, glide, 0);

const trail = script.moments.map(({ click, heard }, index) => {
  const now = index * 10;
  for (const payload of heard) {
    const event = payload && decode(Uint8Array.from(payload));
    if (!event) walk.refuse(now);
    else if (event.type === "Heading") walk.accept(event, now);
    else if (event.type === "Seating") room.markSeats(event);
    else if (event.type === "Frame") {
      room.apply(event, now);
      walk.follow(event, now);
    }
  }
  if (click) walk.ask({ x: click[0], y: click[1] }, now);
  walk.expire(now);
  const { x, y, direction } = glide.at(now);
  return { x, y, direction, canStop: walk.canStop(now), path: walk.path.map(({ x, y }) => [x, y]) };
});
console.log(JSON.stringify(trail));
