/** The page at /tournament/ID/screen. It needs no login. */

import "../ui/app"; // See bundle.py.
import { render } from "preact";
import { currentScreen } from "./address";
import { keepAwake } from "./display";
import { ScreenPage } from "./page";
import { Show } from "./show";

export function showScreen(): void {
  keepAwake();
  render(<ScreenPage show={new Show(currentScreen())} />, document.body);
}
