// A program that uses the packed library. A line that it prints asks the test to do that.

import assert from "node:assert/strict";
import { Client, type ClientOptions, Refusal } from "gamed-client";
import * as endgame from "gamed-client/games/endgame";
import * as plaza from "gamed-client/games/plaza";
import * as fencing from "./fencing/messages.js";

const [site = "", nowhere = ""] = process.argv.slice(2);
const PASSWORD = "a long enough password";
const clients: Client[] = [];

function newClient(options?: ClientOptions): Client {
  const client = new Client(site, options);
  clients.push(client);
  return client;
}

async function guest(name: string, options?: ClientOptions): Promise<Client> {
  const client = newClient(options);
  await client.logIn({ name });
  return client;
}

async function reasonOf(promise: Promise<unknown>): Promise<string> {
  const error = await promise.then(
    () => null,
    (error: unknown) => error,
  );
  assert(error instanceof Refusal && error.message, `${error}`);
  return error.reason;
}

async function stadium(client: Client): Promise<number> {
  return (await client.rooms()).find(({ name }) => name === "Stadium")?.id ?? 0;
}

async function logins() {
  assert.throws(() => new Client("localhost:8080"), /must begin with http/);
  await assert.rejects(new Client(nowhere).logIn({ name: "Ada" }), {
    reason: "unreachable",
    message: /ECONNREFUSED/,
  });
  const first = await guest("Ada");
  const second = newClient();
  const stop = second.on("Closed", () => assert.fail("A refused login only rejects."));
  assert.equal(await reasonOf(second.rooms()), "offline");
  assert.equal(await reasonOf(second.logIn({ name: "ADA" })), "name_taken");
  assert.equal(await reasonOf(second.logIn({ key: "made up" })), "bad_key");
  assert.equal(await reasonOf(second.logIn({ name: "Bo", password: undefined })), "bad_login");
  assert.equal(await reasonOf(second.logIn({ name: "Ada", password: PASSWORD })), "bad_login");
  stop();

  await first.ask({ type: "SetPassword", old: "", new: PASSWORD }, "Account");
  const { room } = await first.join(await stadium(first));
  const ending = Promise.all([first.next("Closed"), reasonOf(first.next("Said"))]);
  await second.logIn({ key: first.key });
  const [closed, reason] = await ending;
  assert.deepEqual([closed.reason, reason, first.online], ["replaced", "replaced", false]);
  assert.deepEqual([second.player?.name, second.room?.room, second.key], ["Ada", room, first.key]);

  await first.logIn({ name: "Ada", password: PASSWORD });
  assert.notEqual(first.key, second.key);
  await first.leave();
}

async function rooms() {
  const [host, friend] = await Promise.all([guest("Cy"), guest("Di")]);
  assert.deepEqual(await host.games(), ["endgame", "fencing", "plaza"]);
  assert.equal(await reasonOf(host.open("chess")), "no_game");
  assert.equal(await reasonOf(host.open("endgame", { options: { level: 9 } })), "bad_value");
  const { room, key } = await host.open("endgame", { options: { level: "hard" }, private: true });
  assert.equal((await host.game(endgame).next("Arena")).level, "hard");
  assert.equal(await reasonOf(friend.join(room)), "no_room");
  await friend.join(room, { key });
  friend.send({ type: "Say", text: "Héllo", team: false });
  assert.equal((await host.next("Said", ({ name }) => name === "Di")).text, "Héllo");

  // The two games number their messages alike.
  const game = host.game(plaza);
  const walk = (x: number, y: number) => game.ask({ type: "Walk", x, y }, "Heading");
  assert.equal(game.send({ type: "Walk", x: 3, y: 13 }), false);
  const orphan = reasonOf(host.game(endgame).next("LifeLost"));
  await host.join(await stadium(host));
  assert.equal(await orphan, "left");
  const answers = await Promise.all([walk(3, 13), reasonOf(walk(200, 200)), walk(4, 13)]);
  assert.deepEqual([answers[0].x, answers[1], answers[2].x], [3, "unreachable", 4]);
  await assert.rejects(walk(256, 0), RangeError);

  // @ts-expect-error
  assert.throws(() => game.on("Arena", () => {}), /no event called Arena/);
  // @ts-expect-error
  assert.throws(() => host.send({ type: "Walk", x: 1, y: 1 }), /no command called Walk/);
  // @ts-expect-error
  assert.throws(() => game.send({ type: "Walk", x: "1", y: 1 }), RangeError);
  await Promise.all([host.leave(), friend.leave()]);
  assert.equal(host.room, null);
}

async function queues() {
  const [ed, flo] = await Promise.all([guest("Ed"), guest("Flo", { readyChecks: true })]);
  assert.equal(await reasonOf(ed.quickPlay("fencing", { mode: "blind" })), "bad_value");
  const wish = new AbortController();
  const waiting = ed.quickPlay("fencing", { signal: wish.signal });
  await ed.next("Situation", ({ waiting }) => waiting !== null);
  wish.abort();
  await assert.rejects(waiting, { name: "AbortError" });
  await ed.next("Situation", ({ waiting }) => waiting === null);

  const answers = [false, true];
  flo.on("ReadyCheck", ({ answered }) => {
    if (!answered) flo.send({ type: "AnswerReadyCheck", ready: answers.shift() ?? true });
  });
  const board = ed.game(fencing).next("Board");
  const match = ed.quickPlay("fencing");
  assert.equal(await reasonOf(flo.quickPlay("fencing")), "not_ready");
  assert.equal((await flo.quickPlay("fencing")).room, (await match).room);
  await flo.leave(); // In the match's first second.
  assert.equal((await board).teams.length, 2);
  await ed.leave();

  assert((await (await guest("Gus")).quickPlay("fencing", { bots: true })).arranged);
}

async function restart() {
  const [player, watcher] = await Promise.all([guest("Hal"), guest("Ida")]);
  const game = player.game(plaza);
  const before = await player.join(await stadium(player));
  await watcher.join(before.room, { spectate: true });
  const lost = player.next("Lost");
  const back = Promise.all([player.next("Entered"), watcher.next("Entered")]);
  console.log("restart");
  assert.match((await lost).detail, /stopping/);
  assert.equal(player.send({ type: "BrowseRooms" }), false);
  const scene = await game.next("Scene");
  assert(scene.poses.some(({ seat }) => seat === before.seat));
  assert.deepEqual(await back, [before, { ...before, seat: 0 }]);
  await game.ask({ type: "Walk", x: 3, y: 13 }, "Heading");

  console.log("kick Hal");
  assert.equal((await player.next("Closed")).reason, "kicked");
}

/** A seat that has gone during a drop, and an answer that the drop has taken. */
async function drop() {
  const { WebSocket } = await import("ws" as string);
  let socket = { terminate() {} };
  let target = site;
  class Cuttable extends WebSocket {
    constructor(url: string) {
      super(url.replace(new URL(site).host, new URL(target).host));
      socket = this as unknown as typeof socket;
    }
  }
  const [jo, witness] = await Promise.all([guest("Jo", { WebSocket: Cuttable }), guest("Kit")]);
  const { room } = await jo.open("endgame");
  await witness.join(room);
  const asked = reasonOf(jo.games());
  target = nowhere;
  socket.terminate();
  assert.equal(await asked, "lost");
  console.log(`close ${room}`);
  await witness.next("Left");
  target = site;
  assert.equal((await jo.next("Left")).reason, "seat_lost");
  assert.deepEqual([jo.room, jo.online], [null, true]);
}

// The process must then end by itself.
for (const part of [logins, rooms, queues, drop, restart]) {
  await part();
  for (const client of clients.splice(0)) client.close();
}
