/** What the owner of a built room decides. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { changeDeed, deedChange } from "../built";
import type { Deed, Entered, Entry } from "../messages.gen";
import { Action } from "./action";
import { EntryField } from "./entry-field";
import { IconButton } from "./icons";
import { Modal } from "./modal";
import { RoomFile } from "./room-file";
import { RoomFriends } from "./room-friends";
import { submitting, TextField } from "./text-field";

export function RoomSettings({ room, deed }: { room: Entered; deed: Deed }) {
  const shown = useSignal(false);
  return (
    <>
      <IconButton icon="sliders" label="Room settings" onClick={() => (shown.value = true)} />
      {shown.value && (
        <Modal title="Room settings" onClose={() => (shown.value = false)}>
          <Arrangement deed={deed} />
          <RoomFriends friends={deed.friends} />
          <RoomFile room={room} />
        </Modal>
      )}
    </>
  );
}

function Arrangement({ deed }: { deed: Deed }) {
  useEffect(() => () => (deedChange.value = null), []);
  const form = useRef<HTMLFormElement>(null);
  // An import renames the room too.
  useEffect(() => form.current?.reset(), [deed.name]);
  const change = deedChange.value?.type === "Arrange" ? deedChange.value : null;
  return (
    <form
      ref={form}
      class="account-form"
      onInput={() => (deedChange.value = null)}
      onSubmit={submitting((field) =>
        changeDeed({ type: "Arrange", name: field("name"), entry: field("entry") as Entry }),
      )}
    >
      <TextField label="Room name" name="name" defaultValue={deed.name} />
      <EntryField initial={deed.entry} />
      <div class="settings-row">
        <p
          role="status"
          class={change?.problem ? "form-problem" : change?.done ? "form-success" : "form-help"}
        >
          {change?.problem ||
            (change?.done ? "Saved." : "Changing who may enter changes the link.")}
        </p>
        <Action type="submit" class="primary">
          Save
        </Action>
      </div>
    </form>
  );
}
