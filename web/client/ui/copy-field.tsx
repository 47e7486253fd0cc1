import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

/** Text to take elsewhere. Its button takes the focus as it appears. */
export function CopyField({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const copied = useSignal(false);
  useEffect(() => button.current?.focus(), []);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      copied.value = true;
    } catch {
      // A page served over plain HTTP has no clipboard, so it is selected for copying by hand.
      input.current?.focus();
    }
  }

  return (
    <div class="settings-row">
      <input
        ref={input}
        aria-label={label}
        value={text}
        onFocus={(event) => event.currentTarget.select()}
        readOnly
      />
      <button ref={button} type="button" class="primary" aria-live="polite" onClick={copy}>
        {copied.value ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
