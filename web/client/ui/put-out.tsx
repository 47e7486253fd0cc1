import { signal, useSignal } from "@preact/signals";
import { listen, send } from "../connection";
import type { Hosted } from "../messages.gen";
import { Action } from "./action";
import { Face } from "./face";
import { Modal } from "./modal";

const NOBODY = { seated: [], watching: [] };
const hosted = signal<Omit<Hosted, "type">>(NOBODY);

/** The host's way to put someone out. It shows only while there is someone. */
export function PutOut() {
  const choosing = useSignal(false);
  const { seated, watching } = hosted.value;
  const close = () => (choosing.value = false);
  return (
    <>
      {seated.length + watching.length > 0 && (
        <Action class="quiet put-out" onClick={() => (choosing.value = true)}>
          Put out…
        </Action>
      )}
      {choosing.value && <Choice onClose={close} />}
    </>
  );
}

/** Choosing and confirming are two steps, since the list moves as people come and go. */
function Choice({ onClose }: { onClose: () => void }) {
  const chosen = useSignal("");
  const { seated, watching } = hosted.value;
  const names = [...seated, ...watching];
  return (
    <Modal title="Put someone out" onClose={onClose}>
      <form
        class="put-out-form"
        onSubmit={(event) => {
          event.preventDefault();
          send({ type: "PutOut", name: chosen.value });
          onClose();
        }}
      >
        <p>They cannot come back for a while. To keep someone out for good, block them.</p>
        {names.length === 0 && <p>Everyone else has left.</p>}
        <div role="radiogroup" aria-label="Who">
          {names.map((name) => (
            <label key={name}>
              <input
                type="radio"
                name="who"
                checked={name === chosen.value}
                onChange={() => (chosen.value = name)}
              />
              <Face name={name} />
              <bdi>{name}</bdi>
              {watching.includes(name) && <span class="name-mark">watching</span>}
            </label>
          ))}
        </div>
        <Action type="submit" class="danger" disabled={!names.includes(chosen.value)}>
          Put out
        </Action>
      </form>
    </Modal>
  );
}

listen((event) => {
  if (event.type === "Entered") hosted.value = NOBODY;
  if (event.type === "Hosted") hosted.value = event;
});
