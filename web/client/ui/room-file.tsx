/** A built room's export and import. */

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { download, upload } from "../files";
import type { Entered } from "../messages.gen";
import { Action } from "./action";
import { Modal } from "./modal";

export function RoomFile({ room }: { room: Entered }) {
  const picker = useRef<HTMLInputElement>(null);
  const chosen = useSignal<File | null>(null);
  const busy = useSignal(false);
  const outcome = useSignal({ failed: false, text: "" });

  async function transfer(work: () => Promise<string>, success: string) {
    if (busy.value) return;
    busy.value = true;
    outcome.value = { failed: false, text: "" };
    const problem = await work();
    outcome.value = { failed: problem !== "", text: problem || success };
    busy.value = false;
  }

  function replaceWith(file: File) {
    chosen.value = null;
    void transfer(() => upload(room.room, file), "The room has been replaced.");
  }

  const file = chosen.value;
  const common = { disabled: room.seat === 0, "aria-busy": busy.value };
  const exporting = () => download(room.room, `${room.name}.toml`);
  return (
    <section class="settings-section" aria-label="Room file">
      <h3>Room file</h3>
      <p class="form-help">
        {room.seat ? "Keep a copy, or give one to a friend." : "Take a seat to export or import."}
      </p>
      <div class="settings-row">
        <Action {...common} icon="download" onClick={() => transfer(exporting, "")}>
          Export
        </Action>
        <Action {...common} icon="upload" onClick={() => picker.current?.click()}>
          Import…
        </Action>
      </div>
      <input
        ref={picker}
        type="file"
        accept=".toml"
        hidden
        onChange={({ currentTarget }) => {
          chosen.value = currentTarget.files?.[0] ?? null;
          currentTarget.value = ""; // So that a mended file can be chosen again.
        }}
      />
      <p
        ref={(element) =>
          void (outcome.value.text && element?.scrollIntoView({ block: "nearest" }))
        }
        class={outcome.value.failed ? "form-problem" : "form-success"}
        role="status"
      >
        {outcome.value.text}
      </p>
      {file && (
        <Modal title="Replace this room?" onClose={() => (chosen.value = null)}>
          <p>
            <bdi>{file.name}</bdi> takes the place of all that is in this room, and ends any paused
            match. That cannot be undone. The room’s name, friends, and who may enter, stay as they
            are.
          </p>
          <div class="dialog-choices">
            <Action class="danger" onClick={() => replaceWith(file)}>
              Replace it
            </Action>
            <button type="button" class="primary" onClick={() => (chosen.value = null)} autofocus>
              Keep it
            </button>
          </div>
        </Modal>
      )}
    </section>
  );
}
