/** A one-use login for another client. */

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { listen, send } from "../connection";
import { games } from "../directory";
import type { Ticket } from "../messages.gen";
import { AccountRow } from "./account-row";
import { Action } from "./action";
import { Clock } from "./clock";
import { CopyField } from "./copy-field";

const issued = signal<(Ticket & { at: number }) | null>(null);

function discard(): void {
  issued.value = null;
}

export function TicketSection() {
  const ticket = issued.value;
  useEffect(() => discard, []);
  useEffect(() => {
    const timer = ticket ? setTimeout(discard, ticket.seconds * 1000) : 0;
    return () => clearTimeout(timer);
  }, [ticket]);
  const clients = games.value.flatMap(({ dialects }) => dialects.map(({ title }) => title));
  return (
    <section class="ticket-section" aria-label="Ticket">
      {ticket ? (
        <>
          <CopyField label="Your ticket" text={ticket.ticket} />
          <small>
            This ticket works once, within{" "}
            <Clock seconds={ticket.seconds} since={ticket.at} step={-1} />. Whoever uses it is
            logged in as you, so keep it secret.
          </small>
        </>
      ) : (
        <AccountRow
          title="Another client"
          help={`A login that works once${clients.length ? ` (${clients.join(", ")})` : ""}.`}
        >
          <Action onClick={() => send({ type: "AskTicket" })}>Get a ticket</Action>
        </AccountRow>
      )}
    </section>
  );
}

listen((event) => {
  if (event.type === "Ticket") issued.value = { ...event, at: performance.now() };
});
