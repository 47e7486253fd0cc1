// Plays scripts of keys on the page's own model, with a fake clock and a referee that lags.
// It reads a list of scripts, and writes what came of each. `scripts.py` describes both.
import { readFileSync } from "node:fs";

const { Match, Solver, commands, skipping, typesWholeWords } = await import(process.argv[2]);
const TICK_MS = 100;
globalThis.setTimeout = () => 1;

function play({ word, claimed, skips, lag, steps, after }) {
  const answers = [...word, "", ...after];
  const owned = new Set(claimed);
  const [wire, misses] = [[], []];
  let now = 0;

  const news = (squares, more) => ({
    ...{ type: "Update", mover: 0, host: 1, clock_ms: 0, teams: [], members: [] },
    ...{ clues: [], marks: [], claims: squares.map((square) => ({ square, team: 0 })) },
    letters: squares.map((square) => ({ square, text: answers[square] })),
    ...more,
  });
  const tell = (event) => wire.push({ at: now + lag, event });

  function judge(payload) {
    const bytes = Buffer.from(payload);
    const [command, square] = [bytes.readUInt16BE(0), bytes.readUInt16BE(2)];
    if (command !== commands.Write.id) return;
    const text = bytes.subarray(6).toString();
    if (owned.has(square)) {
      tell({ type: "Refused", command, reason: "claimed", detail: "" });
    } else if (answers[square].normalize("NFD")[0] === text) {
      owned.add(square);
      tell(news([square], { mover: 1 }));
    } else {
      misses.push(square);
      tell(news([], { mover: 1, marks: [{ square, text, wrong: true, cooling_ms: 10_000 }] }));
    }
  }

  const host = { room: { room: 1, seat: 1 }, now: () => now, send: judge };
  const match = new Match(new Proxy(host, { get: (_, name) => host[name] ?? idle(name) }));
  skipping.on.value = skips;
  typesWholeWords.value = false;
  const solver = new Solver(match);
  const clue = (number, start, { length }) => ({ number, down: false, start, length, text: [] });
  const board = news(claimed, {
    ...{ type: "Board", phase: "playing", rules: { autocheck: true } },
    grid: { width: answers.length, height: 1, voids: [] },
    members: [{ id: 1, seat: 1, team: 0 }],
    clues: [clue(1, 0, word), clue(2, word.length + 1, after)],
  });
  match.hear(board);

  function wait(ms) {
    for (const until = now + ms; now < until || wire[0]?.at <= now; ) {
      now = Math.min(until, wire[0]?.at ?? Infinity, Math.max(now + TICK_MS, until - TICK_MS));
      const { event } = wire[0]?.at <= now ? wire.shift() : {};
      if (event?.type === "Refused") match.hearCore(event);
      else if (event) match.hear(event);
      else match.tick();
    }
  }

  const followed = new Set();
  for (const [ms, action, what] of steps) {
    wait(ms);
    const { square } = solver.cursor.value;
    if (action === "key") solver.type(what);
    if (action === "follow" && square < word.length && !followed.has(square)) {
      followed.add(square);
      solver.type(answers[square].normalize("NFD")[0]);
    }
    if (action === "rival" && !owned.has(what)) {
      owned.add(what);
      tell(news([what]));
    }
    if (action === "check") solver.check();
    if (action === "backspace") solver.backspace();
    if (action === "tab") solver.nextEntry(1);
  }
  const open = [...answers.keys()].filter((one) => answers[one] && !owned.has(one));
  const waiting = solver.typist.doubt.value?.stuck ?? false;
  return { misses, open, waiting, cursor: solver.cursor.value.square };
}

const idle = (name) => (name === "replay" ? false : () => {});

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
