/** What has gone wrong: in the daemon, in a seat's browser module, or with an order. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/icons";
import { order, refusal, seatErrors, status, table } from "./server";

export function Faults() {
  const now = status.value;
  const [seat, trace] = Object.entries(seatErrors.value)[0] ?? [];
  return (
    <div class="dev-faults" role="alert">
      {now.phase === "gone" && (
        <p class="panel">gamedctl dev has stopped. Start it again, and this page comes back.</p>
      )}
      {now.phase === "halted" && (
        <Fault title={now.title} trace={now.traceback}>
          <p>
            Mend the file and save it.
            {table.value?.room &&
              " Play then goes on from the last good checkpoint. If that no longer suits your rules, start afresh."}
          </p>
          <button type="button" onClick={() => order({ do: "restart" })}>
            Try again
          </button>
          <button
            type="button"
            class="danger"
            onClick={() => order({ do: "open", options: table.value?.options ?? {} })}
          >
            Start afresh
          </button>
        </Fault>
      )}
      {now.phase === "running" && trace && (
        <Fault title={`The browser module failed for ${seat}`} trace={trace}>
          <p>Mend the file and save it, and the seats reload.</p>
          <button type="button" onClick={() => (seatErrors.value = {})}>
            Dismiss
          </button>
        </Fault>
      )}
      {refusal.value && (
        <p class="panel">
          {refusal.value}
          <IconButton icon="close" label="Dismiss" onClick={() => (refusal.value = "")} />
        </p>
      )}
    </div>
  );
}

interface FaultProps {
  title: string;
  trace: string;
  children: ComponentChildren;
}

function Fault({ title, trace, children }: FaultProps) {
  const text = useRef<HTMLPreElement>(null);
  // Python names the exception last.
  useLayoutEffect(() => {
    if (trace.startsWith("Traceback")) text.current?.scrollTo(0, text.current.scrollHeight);
  }, [trace]);
  return (
    <section class="panel">
      <h2>{title}</h2>
      <pre ref={text}>{trace}</pre>
      <footer>{children}</footer>
    </section>
  );
}
