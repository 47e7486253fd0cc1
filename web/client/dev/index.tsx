/** The page of `gamedctl dev`. It is a bundle of its own, which no service has. */

import { render } from "preact";
import "./styles/index.css";
import { Bar } from "./bar";
import { Faults } from "./faults";
import { Messages } from "./messages";
import { Seats } from "./seats";
import { connect } from "./server";
import { Views } from "./views";

connect();
render(
  <div class="dev-page">
    <Bar />
    <main>
      <Faults />
      <Seats />
    </main>
    <aside>
      <Messages />
      <Views />
    </aside>
  </div>,
  document.body,
);
