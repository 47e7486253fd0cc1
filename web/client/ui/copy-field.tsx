import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "./icons";

interface CopyFieldProps {
  label: string;
  text: string;
  unasked?: boolean;
}

/** Text to take elsewhere. Its button takes the focus as it appears, unless it comes `unasked`. */
export function CopyField({ label, text, unasked }: CopyFieldProps) {
  const input = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const copied = useSignal(false);
  useEffect(() => {
    if (!unasked) button.current?.focus();
  }, []);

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
      <button
        ref={button}
        type="button"
        class={unasked ? "" : "primary"}
        aria-live="polite"
        onClick={copy}
      >
        {copied.value ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

/** The button that shows and hides the `CopyField` with a page's link. */
export function ShareToggle({ sharing }: { sharing: Signal<boolean> }) {
  return (
    <button
      type="button"
      class="text-link"
      aria-expanded={sharing.value}
      onClick={() => (sharing.value = !sharing.value)}
    >
      <Icon name="link" />
      Share
    </button>
  );
}
