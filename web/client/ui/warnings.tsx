import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { acknowledge, warnings } from "../sanctions";

/** So that a tap which was meant for the game does not send a warning away unread. */
const ARMING_MS = 800;

/** The live region is always there, so that a warning is read out. */
export function Warnings() {
  const shown = warnings.value;
  return (
    <div class="shell-warnings" aria-live="assertive">
      {shown.length > 0 && <Card key={shown.length} texts={shown} />}
    </div>
  );
}

function Card({ texts }: { texts: string[] }) {
  const armed = useSignal(false);
  useEffect(() => {
    const timer = setTimeout(() => (armed.value = true), ARMING_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <section class="panel" aria-label="Warning">
      {texts.map((text) => (
        <p key={text} dir="auto">
          {text}
        </p>
      ))}
      <button type="button" class="primary" disabled={!armed.value} onClick={acknowledge}>
        I understand
      </button>
    </section>
  );
}
