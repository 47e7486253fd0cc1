import { render } from "preact";
import { currentPath, LOGO } from "./root";
import "./styles/index.css";
import { watchDirectory } from "./directory";
import { startLogin } from "./login";
import { currentReplay } from "./replay/address";
import { withStyles } from "./tournament/load";
import { App } from "./ui/app";
import { showConsoleDoor } from "./ui/console-door";

document.body.replaceChildren(); // What a slow link shows until now.
// The page names it by a relative path, which would move with the address.
document.querySelector("link[rel=icon]")?.setAttribute("href", LOGO);

const replay = currentReplay();
if (replay) {
  import("./replay").then(({ showReplay }) => showReplay(replay));
} else if (/^tournament\/\d{1,9}\/screen$/.test(currentPath())) {
  withStyles(import("./screen/screen")).then(({ showScreen }) => showScreen());
} else if (/^admin(\/|$)/.test(currentPath())) {
  showConsoleDoor();
} else {
  startLogin();
  watchDirectory();
  render(<App />, document.body);
}
