/** Draws the logo as the icons of a phone's home screen, which must be PNG. */

import { readFileSync, writeFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";

// A phone may cut the icon to a circle of 80% of its width, so the logo keeps well inside.
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 104 104">
  <rect width="104" height="104" fill="#141a33"/>
  <svg x="20" y="20" width="64" height="64">${readFileSync("web/client/logo.svg")}</svg>
</svg>`;

await initWasm(readFileSync("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
for (const size of [192, 512]) {
  const picture = new Resvg(ICON, { fitTo: { mode: "width", value: size } }).render();
  writeFileSync(`web/static/icon-${size}.png`, picture.asPng());
}
