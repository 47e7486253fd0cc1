/** What only an admin may see of an account, and do to it. */

import { useSignal } from "@preact/signals";
import { saveAs } from "../save";
import { CopyField } from "../ui/copy-field";
import { type Action, ActionButton } from "./action-dialog";
import type { History } from "./history";
import { Section } from "./parts";
import { go, pathTo } from "./place";
import { ask, useAsked } from "./server";

export function AccountActions({ player: { name, role } }: { player: History }) {
  const password = useSignal("");
  const addresses = useAsked<string[]>("addresses", { name }).answer ?? [];
  const promoting = role === "player";
  const appoint: Action = {
    verb: promoting ? "Promote" : "Demote",
    object: name,
    effect: promoting
      ? "They become a moderator at once. They need a password for that."
      : "They stop being a moderator at once.",
    async run() {
      await ask("role", { name, role: promoting ? "moderator" : "player" });
      return promoting ? `${name} is a moderator.` : `${name} is no longer a moderator.`;
    },
  };
  const reset: Action = {
    verb: "Reset",
    object: `${name}’s password`,
    grave: true,
    effect: "They are logged out everywhere, and you are shown a new password to give them.",
    async run() {
      password.value = await ask<string>("reset_password", { name });
      return "Their new password is at the foot of the page.";
    },
  };
  const exporting: Action = {
    verb: "Export",
    object: `${name}’s data`,
    effect: "The file has their private messages. Give it to them alone.",
    async run() {
      saveAs(new Blob([await ask<string>("export", { name })]), `${name}.json`);
      return "The file is saved.";
    },
  };
  const erase: Action = {
    verb: "Erase",
    object: name,
    grave: true,
    effect: "The account goes, with its ratings, rooms and messages. This cannot be undone.",
    async run() {
      await ask("erase", { name });
      go(pathTo("players"), true);
      return "The account is erased.";
    },
  };
  return (
    <Section title="Account">
      <p class="form-help">Last addresses: {addresses.join(", ") || "none is kept"}</p>
      <div class="console-actions">
        <ActionButton action={appoint} label={promoting ? "Make moderator" : "Remove role"} />
        <ActionButton action={exporting} label="Export data" />
        <ActionButton action={reset} label="Reset password" />
        <ActionButton action={erase} label="Erase account" />
      </div>
      {password.value && <CopyField label="Their new password" text={password.value} />}
    </Section>
  );
}
