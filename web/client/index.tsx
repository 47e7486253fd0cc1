import { render } from "preact";
import { currentPath, ROOT } from "./root";
import "./styles/index.css";
import { watchDirectory } from "./directory";
import { startLogin } from "./login";
import { currentReplay } from "./replay/address";
import { withStyles } from "./tournament/load";
import { App } from "./ui/app";
import { showConsoleDoor } from "./ui/console-door";

function start(): void {
  document.body.replaceChildren(); // What a slow link shows until now.
  // The page names these by relative paths, which would move with the address.
  for (const link of document.querySelectorAll("link[rel$=icon], link[rel=manifest]")) {
    link.setAttribute("href", link.getAttribute("href")?.replace(/^[./]+/, ROOT) ?? "");
  }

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
}

const tooOld = document.querySelector<HTMLElement>(".old-browser")?.offsetHeight;
if (!tooOld) start();
