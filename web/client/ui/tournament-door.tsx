/** Fetches the tournament's page, the first time that one is opened. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { TournamentAddress } from "../tournament/address";
import { withStyles } from "../tournament/load";
import { Solo } from "./solo";
import { Waiting } from "./waiting";

const page = signal<typeof import("../tournament/page") | "failed" | null>(null);

export function TournamentDoor({ address }: { address: TournamentAddress }) {
  useEffect(() => {
    withStyles(import("../tournament/page")).then(
      (module) => (page.value = module),
      () => (page.value = "failed"),
    );
  }, []);
  if (page.value === "failed") {
    return (
      <Solo title="The tournament’s page could not be loaded">
        <button type="button" class="primary" onClick={() => location.reload()}>
          Try again
        </button>
      </Solo>
    );
  }
  if (page.value) return <page.value.TournamentPage key={address.id} address={address} />;
  return (
    <main class="solo-page">
      <Waiting>Fetching the tournament</Waiting>
    </main>
  );
}
