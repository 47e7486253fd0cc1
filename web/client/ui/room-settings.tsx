/** What the owner of a built room decides. Nothing here waits for a Save. */

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { changeDeed, deedChange } from "../built";
import type { Deed, Entered } from "../messages.gen";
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
      {shown.value && <Settings room={room} deed={deed} onClose={() => (shown.value = false)} />}
    </>
  );
}

function Settings({ room, deed, onClose }: { room: Entered; deed: Deed; onClose: () => void }) {
  const typed = useSignal(deed.name);
  // An import may rename the room too.
  useEffect(() => {
    typed.value = deed.name;
  }, [deed.name]);
  useLayoutEffect(() => () => (deedChange.value = null), []);
  const change = deedChange.value?.type === "Arrange" ? deedChange.value : null;

  // A command holds both settings, so it must repeat one that is still on its way.
  const asked = useRef({ name: deed.name, entry: deed.entry });
  if (!change || change.done || change.problem) asked.current = deed;
  function arrange({ name = asked.current.name, entry = asked.current.entry }) {
    asked.current = { name, entry };
    changeDeed({ type: "Arrange", name, entry });
  }

  function close() {
    if (typed.value !== asked.current.name) arrange({ name: typed.value });
    onClose();
  }

  return (
    <Modal title="Room settings" onClose={close}>
      <div class="account-form">
        <form
          class="settings-row room-name"
          onSubmit={submitting(() => arrange({ name: typed.value }))}
        >
          <TextField
            label="Room name"
            value={typed.value}
            onInput={(event) => (typed.value = event.currentTarget.value)}
          />
          <Action type="submit">Rename</Action>
        </form>
        <EntryField
          key={change?.problem} // A refusal puts the choice back.
          initial={deed.entry}
          onChoose={(entry) => arrange({ entry })}
        />
        <p
          role="status"
          class={change?.problem ? "form-problem" : change?.done ? "form-success" : "form-help"}
        >
          {change?.problem ||
            (change?.done ? "Saved." : "Changing who may enter changes the link.")}
        </p>
      </div>
      <RoomFriends friends={deed.friends} />
      <RoomFile room={room} />
    </Modal>
  );
}
