// Plays steps on the page's `Line`, with scripted sockets and a fake clock, and writes what it did.
// A step is a socket's number and "open", "close" or a message's hex; or "send"; or milliseconds.
import { readFileSync } from "node:fs";

const { Line } = await import(process.argv[2]);
const [sockets, timers, log] = [[], new Set(), []];
let now = 0;

globalThis.setTimeout = (action, ms) => {
  const timer = { action, at: now + ms };
  timers.add(timer);
  return timer;
};
globalThis.clearTimeout = (timer) => timers.delete(timer);
class WebSocket {
  static OPEN = 1;
  static CLOSED = 3;
  constructor(url) {
    this.number = sockets.push(this) - 1;
    log.push(`dial ${url}`);
  }
  send(payload) {
    log.push(`${this.number} sends ${Buffer.from(payload).toString("hex")}`);
  }
  close() {
    this.readyState = WebSocket.CLOSED;
  }
}

const line = new Line("/play/ws", (url) => new WebSocket(url), {
  opened: () => {},
  moved: () => log.push("moved"),
  received: ({ type, text, reason }) => {
    log.push(text ?? reason ?? type);
    if (reason) line.close();
  },
  lost: () => {
    log.push("lost");
    line.close();
  },
});

function happen(socket, what) {
  if (what === "open" || what === "close") {
    socket.readyState = what === "open" ? WebSocket.OPEN : WebSocket.CLOSED;
    socket[`on${what}`]?.();
  } else socket.onmessage?.({ data: new Uint8Array(Buffer.from(what, "hex")).buffer });
}

for (const step of JSON.parse(readFileSync(0, "utf8"))) {
  if (step === "send") line.send([255]);
  else if (Array.isArray(step)) happen(sockets[step[0]], step[1]);
  else now += step;
  for (const timer of timers) if (timer.at <= now && timers.delete(timer)) timer.action();
}
const open = sockets.filter(({ readyState }) => readyState !== WebSocket.CLOSED);
console.log(JSON.stringify({ log, open: open.map(({ number }) => number) }));
