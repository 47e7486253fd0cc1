/** The director's desk, from which the whole tournament is run. */

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Tournament } from "../documents";
import type { Feed } from "../feed";
import { request } from "../requests";
import type { Meeting } from "../results";
import { Rounds } from "../rounds";
import { adviceFor } from "./advice";
import { Confirm } from "./confirm";
import { Entries } from "./entries";
import { Links } from "./links";
import { StartField, startOf } from "./start-field";
import { direct, Steps } from "./steps";

interface DeskProps {
  tournament: Tournament;
  feed: Feed;
  signUpKey: string;
  onPick: (meeting: Meeting) => void;
}

export function Desk({ tournament, feed, signUpKey, onPick }: DeskProps) {
  const { state, settings } = tournament;
  if (state === "cancelled") return null;
  const live = feed.live.value;
  const { text, step } = adviceFor(tournament, live);
  const [early, open] = [state === "signup", state !== "finished"];
  return (
    // Its drawers shut at the start and at the end, to make room for the results.
    <section key={state} class="panel event-panel desk" aria-label="Director’s desk">
      <h2>Director’s desk</h2>
      <p role="status" data-steps={open}>
        {text}
      </p>
      {open && <Steps tournament={tournament} live={live} step={step} />}
      <div>
        {!early && (
          <Drawer title="Results and forfeits">
            <p class="form-help">
              Press a match to correct it, give a forfeit or have it replayed.
            </p>
            <Rounds tournament={tournament} live={live} onPick={onPick} />
          </Drawer>
        )}
        {open && (
          <>
            <Drawer title="Links and QR code" open={early}>
              <Links tournament={tournament} signUpKey={signUpKey} />
            </Drawer>
            <Drawer title={`Manage ${settings.team_size > 1 ? "teams" : "players"}`} open={early}>
              <Entries tournament={tournament} onList={() => feed.refresh()} />
            </Drawer>
            <Drawer title={early ? "Postpone or cancel" : "Cancel"}>
              <div class="desk-buttons">
                {early && <Postponement tournament={tournament} />}
                <Cancellation tournament={tournament} />
              </div>
            </Drawer>
          </>
        )}
      </div>
    </section>
  );
}

interface DrawerProps {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}

function Drawer({ title, open = false, children }: DrawerProps) {
  const opened = useSignal(open);
  return (
    <details open={opened.value} onToggle={(event) => (opened.value = event.currentTarget.open)}>
      <summary>{title}</summary>
      {opened.value && <div class="desk-drawer">{children}</div>}
    </details>
  );
}

function Postponement({ tournament: { id, starts } }: { tournament: Tournament }) {
  return (
    <Confirm
      button={{ children: "Change the start" }}
      title="Change the start"
      yes="Save"
      run={(form) => request({ type: "Reschedule", tournament: id, starts_at: startOf(form) })}
    >
      <StartField initial={starts ? Date.parse(starts) / 1000 : 0} />
    </Confirm>
  );
}

function Cancellation({ tournament }: { tournament: Tournament }) {
  return (
    <Confirm
      button={{ children: "Cancel the tournament", class: "danger" }}
      title="Cancel the tournament?"
      yes="Cancel it"
      grave
      run={() => direct(tournament, "cancel")}
    >
      <p>Every match stops, and nobody wins. This cannot be undone.</p>
    </Confirm>
  );
}
