// The packed library on a fake clock, with a scripted server. It prints how each promise ends.

import { Client } from "gamed-client";
import { encoder } from "./node_modules/gamed-client/build/web/client/codec.js";
import { events } from "./node_modules/gamed-client/build/web/client/messages.gen.js";

const timers = new Set();
let now = 0;
let socket;

globalThis.setTimeout = (action, ms) => {
  const timer = { action, at: now + ms };
  timers.add(timer);
  return timer;
};
globalThis.clearTimeout = (timer) => timers.delete(timer);

class WebSocket {
  readyState = 1;
  constructor() {
    socket = this;
  }
  addEventListener() {}
  send() {}
  close() {}
}

const turn = () => new Promise(setImmediate);

function serve(event) {
  socket.onmessage({ data: encoder(events)(event).buffer });
  return turn();
}

/** `script` has the event that comes at each second. */
async function watch(name, promise, script = {}) {
  const start = now;
  let end = "";
  promise.then(
    () => (end = "answered"),
    ({ reason }) => (end = reason),
  );
  while (!end && now - start < 1_000_000) {
    now += 1000;
    for (const timer of timers) if (timer.at <= now && timers.delete(timer)) timer.action();
    const event = script[(now - start) / 1000];
    await (event ? serve(event) : turn());
  }
  console.log(`${name}: ${end || "still waiting"} after ${(now - start) / 1000} s`);
}

const client = new Client("http://127.0.0.1", { WebSocket });
const login = client.logIn({ name: "Ada" });
const limits = { chat_characters: 1, silence_seconds: 60_000, upload_bytes: 1 };
await serve({ type: "Welcome", player: 1, name: "Ada", key: "k", token: "t", room: 0, ...limits });
await serve({ type: "Rooms", rooms: [] });
await login;

const idle = { type: "Situation", team: null, key: "", waiting: null, requests: [], mode: "" };
const queued = { ...idle, waiting: { game: "fencing", seconds: 0, bots: false } };
const match = { type: "Entered", room: 7, game: "fencing", name: "", key: "", seat: 1 };
const wait = { 1: queued, 600: idle };

await watch("ask", client.games());
await watch("ask again", client.games(), { 29: { type: "Games", names: [] } });
await watch("never queued", client.quickPlay("fencing"), { 1: idle });
await watch("wait ends", client.quickPlay("fencing"), wait);
await watch("wait ends in a match", client.quickPlay("fencing"), {
  ...wait,
  629: { ...match, arranged: true },
});
if (timers.size !== 1) throw new Error("Only the connection's own timer should be left.");
