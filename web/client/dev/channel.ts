/** What the page and its seats say to each other. A seat in a tab of its own hears it too. */

export type ToSeats = "reload" | "reconnect";

/** With no `trace`, that seat has just loaded. */
export interface FromSeat {
  seat: string;
  trace: string;
}

export const channel = new BroadcastChannel("gamed.dev");
