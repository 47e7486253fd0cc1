// A game's browser module in plain JavaScript, for tsc to check against the generated types.

import { decode, encode } from "./sampler/messages.js";

/** @type {import("./sampler/host.js").GameModule["mount"]} */
export function mount(element, host) {
  host.onMessage((payload) => {
    const dealt = decode(payload);
    /** @type {number | undefined} */
    const a = dealt?.hands[0]?.[0]?.at?.a;
    element.textContent = `${a} ${dealt?.scores.includes(null)}`;
  });
  host.onCore((event) => event.type === "Roster" && event.occupants.length > 1);
  host.send(encode({ type: "Play", offset: -1, suit: "hearts", note: null }));
  // @ts-expect-error
  encode({ type: "Play", offset: -1, suit: "clubs", note: null });
  // @ts-expect-error
  host.room.seat.length;
  return () => {};
}

/** @type {import("gamed-client/host").GameModule} */
export const ofThePackage = { mount };
