/** The choice of a room's theme, each shown as a corner of a room. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { drawGround } from "../art/ground";
import { THEMES } from "../art/themes";
import type { Theme } from "../art/themes/theme";
import { Terrain } from "../model/terrain";
import { penFor } from "../view/sprites";
import type { Builder } from "./builder";
import "./themes.css";

const [WIDTH, HEIGHT] = [192, 128];
const SCALE = 0.5;
const CORNER = new Terrain({ plan: ["0000", "0000", "0000", "0000"], door_x: 3, door_y: 3 }, []);

function Picture({ theme }: { theme: Theme }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = penFor(canvas.current);
    pen.context.setTransform(SCALE, 0, 0, SCALE, 0, 0);
    theme.drawBackdrop(pen, WIDTH / SCALE, HEIGHT / SCALE);
    pen.context.setTransform(SCALE, 0, 0, SCALE, WIDTH / 2, HEIGHT / 2);
    drawGround(pen, CORNER, { theme, beat: 0 }, CORNER.bounds);
  }, [theme]);
  return <canvas ref={canvas} width={WIDTH} height={HEIGHT} />;
}

export function Themes({ builder: { director, outbox } }: { builder: Builder }) {
  return (
    <div class="plaza-row plaza-shelf plaza-themes">
      {[...THEMES].map(([name, theme]) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === director.theme.value}
          onClick={() => outbox.send([{ type: "ChooseTheme", name }])}
        >
          <Picture theme={theme} />
          <span>{theme.title}</span>
        </button>
      ))}
    </div>
  );
}
