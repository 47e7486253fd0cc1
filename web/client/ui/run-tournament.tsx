/** The lobby's button that fetches and opens the form for a new tournament. */

import { useSignal } from "@preact/signals";
import { tournamentGames } from "../directory";
import { asPlayer } from "../login";
import { notify } from "../notices";
import { withStyles } from "../tournament/load";
import { Action } from "./action";

export function RunTournament() {
  const form = useSignal<typeof import("../tournament/director") | null>(null);
  const open = () =>
    withStyles(import("../tournament/director")).then(
      (module) => (form.value = module),
      () => notify("The form could not be loaded. Reload the page to try again."),
    );
  if (!tournamentGames.value.length) return null;
  return (
    <>
      <Action icon="trophy" onClick={() => asPlayer(open)}>
        Run a tournament
      </Action>
      {form.value && <form.value.CreateDialog onClose={() => (form.value = null)} />}
    </>
  );
}
