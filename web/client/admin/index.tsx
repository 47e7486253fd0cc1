/** The console. It is a bundle of its own, which the shell fetches once a role is confirmed. */

import { render } from "preact";
import type { Officer } from "../privileged";
import { Console } from "./console";
import { begin } from "./server";
import "./styles/index.css";

export function showConsole(officer: Officer): void {
  begin(officer);
  render(<Console />, document.body.appendChild(document.createElement("div")));
}
