/** Plaza in the browser: the room on a canvas, with bubbles and panels over it. */

import type { Host } from "@gamed/game";
import { render } from "preact";
import { Director } from "./director";
import { Controls } from "./input/controls";
import { effectOf } from "./model/effects";
import type { Point } from "./model/iso";
import { Annex } from "./panels/annex";
import { Overlay } from "./panels/overlay";
import { probeOf } from "./probe";
import { Bubbles } from "./view/bubbles";
import { crownOf } from "./view/overhead";
import { Stage } from "./view/stage";
import "./plaza.css";

function layer<Tag extends "canvas" | "div">(parent: HTMLElement, tag: Tag, className: string) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

export function mount(element: HTMLElement, host: Host): () => void {
  const { seat, name } = host.room;
  const root = layer(element, "div", "plaza-root");
  const view = layer(root, "div", "plaza-view");
  const annex = layer(root, "div", "plaza-annex");
  const canvas = layer(view, "canvas", "plaza-canvas");
  const speech = layer(view, "div", "plaza-layer");
  const panels = layer(view, "div", "plaza-layer");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `${name}, seen from above`);
  // The shell's chat already reads every line out.
  speech.setAttribute("aria-hidden", "true");

  const ended = new AbortController();
  const stage = new Stage(canvas, seat);
  const bubbles = new Bubbles(speech);
  const director = new Director(host, stage, bubbles);
  const controls = new Controls(director, stage, ended.signal);
  Object.assign(canvas, { plaza: probeOf(director, stage, seat) });
  render(<Overlay director={director} errands={controls.errands} />, panels);
  render(<Annex director={director} controls={controls} />, annex);

  const paint = () => {
    const now = host.now();
    const { room } = director;
    if (!room) return;
    director.advance(now);
    controls.highlight();
    stage.paint(room, now);
    bubbles.place((speaker): Point | undefined => {
      const avatar = room.avatars.get(speaker);
      if (!avatar) return undefined;
      const [x, y] = crownOf(stage.camera, room.terrain, avatar, now);
      return [x, y - (effectOf(avatar.effect).tagger ? 52 : room.fighter(speaker) ? 38 : 25)];
    }, now);
  };
  let frame = requestAnimationFrame(function repaint() {
    frame = requestAnimationFrame(repaint);
    paint();
  });

  // Lettering that was cached before its font arrived must be drawn again.
  document.fonts.addEventListener("loadingdone", () => stage.refresh(), { signal: ended.signal });
  director.listen();

  return () => {
    ended.abort();
    cancelAnimationFrame(frame);
    for (const parent of [panels, annex]) render(null, parent);
    root.remove();
  };
}
