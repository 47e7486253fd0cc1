import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

const PAUSE_MS = 600;
const TYPING = ["pointerdown", "keydown"];

/**
 * Whether buttons that came up `unasked` may be pressed: only once the player's typing has paused,
 * since until then it was meant for what lay there before.
 */
export function useArmed(unasked = true): boolean {
  const armed = useSignal(!unasked);
  useLayoutEffect(() => {
    if (armed.value) return;
    let timer = 0;
    function wait() {
      clearTimeout(timer);
      timer = setTimeout(() => (armed.value = true), PAUSE_MS);
    }
    wait();
    for (const type of TYPING) addEventListener(type, wait, { capture: true });
    return () => {
      clearTimeout(timer);
      for (const type of TYPING) removeEventListener(type, wait, { capture: true });
    };
  }, [armed.value]);
  return armed.value;
}
