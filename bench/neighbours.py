"""
`python -m bench.neighbours [SECONDS]`: what bystanders notice of `bench.abuses`, all at once.

The daemon has its default limits, and a history of 100,000 private matches. Bystanders play
each game against bots, one uploads a puzzle now and then, and one builds a room, leaves it and
comes back. They are measured alone, and then beside the abuses. Then the daemon is restarted.
It exits with 1 if a bystander was refused anything, an edit was lost, or a target was missed.
"""

import gc
import json
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

import psutil
from twisted.internet import reactor, task
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThread

from bench.abuses import options
from bench.crowd import GAMES, VOCABULARIES, sleep
from gamed.admin.statistics import p99_ms
from gamed.ctl.spawn import Spawned
from gamed.games.fencing.library import BUILT_IN
from gamed.games.plaza.messages import Scene
from gamed.games.plaza.workshop_messages import Edited, Paint, Place
from gamed.load import Meter
from gamed.service.datafolder import DATABASE
from protocols.building import Build, Entry
from protocols.client import Client
from protocols.messages import Entered, Join, Leave, Left, Open, Refused
from storage import matches
from storage.engines.sqlite import Sqlite
from storage.matches import Match, ScoreRow

QUIET_SECONDS = 15
PRIVATE_MATCHES = 100_000
SOLVERS = 8  # One types too few letters for a 99th percentile to mean much.
# Refusals that are part of play.
FAIR = {"unreachable", "claimed", "cooling", "out_of_turn"}


def fill(path):
    Sqlite(path).migrate()
    with closing(sqlite3.connect(path)) as db, db:
        for room in range(PRIVATE_MATCHES):
            rows = [ScoreRow(None, "Pixel", True, "red", 1)]
            matches.record(db, Match("fencing", 10**6 + room, time.time(), rows), "private")


class Bystanders:
    def __init__(self, daemon):
        self.daemon = daemon
        self.meters = {game: Meter(reactor) for game in GAMES}
        self.refusals, self.uploads, self.placed = Counter(), [], set()
        self.clients, self.busy = [], True

    async def guest(self, name, **login):
        client = await Client.connect(reactor, self.daemon.websocket, VOCABULARIES)
        self.clients.append(client)
        return client, await client.hello(name=name, **login)

    async def play(self, game, number):
        (client, _), kind = await self.guest(f"{game} {number}"), GAMES[game].load_player()
        chosen = {**kind.room_options, **({"cooldown_seconds": 0} if game == "fencing" else {})}
        client.send(Open(game, options(**chosen), bots=GAMES[game].default_bots))
        seat = (await client.expect(Entered, seconds=60)).seat
        player = kind(client, seat, self.meters[game], Random(number))

        def hear(event):
            if isinstance(event, Refused) and event.reason not in FAIR:
                self.refusals[event.reason] += 1
            player.event_received(event)

        client.listener = hear
        while client.inbox:
            hear(client.inbox.popleft())

    async def upload(self):
        client, welcome = await self.guest("Uploader")
        client.send(Open("fencing", []))
        url = f"{self.daemon.http}/api/rooms/{(await client.expect(Entered)).room}/file?name=a.xd"
        puzzle = (BUILT_IN / "07-en-garde.xd").read_bytes()
        request = Request(url, puzzle, {"Authorization": f"Bearer {welcome.token}"})
        while self.busy:
            began = time.monotonic()
            (await deferToThread(urlopen, request)).close()
            self.uploads.append(time.monotonic() - began)
            await sleep(8)

    async def build(self):
        client, self.builder = await self.guest("Builder")
        client.send(Build("plaza", "Mine", Entry.EVERYONE, options(room="empty")))
        self.room = (await client.expect(Entered)).room
        client.send(Paint(0, 0, 40, 40, "0"))
        await client.expect(Edited)
        for number, (y, x) in enumerate(product(range(10, 40), range(40))):
            if not self.busy:
                break
            client.send(Place("rug", x, y, x, y, 0))
            await client.expect(Edited)
            self.placed.add((x, y))
            await sleep(0.5)
            if number % 10 == 9:
                for command, answer in ((Leave(), Left), (Join(self.room), Entered)):
                    client.send(command)
                    await client.expect(answer)

    async def rugs_kept(self):
        client, welcome = await self.guest("", key=self.builder.key)
        if not welcome.room:
            client.send(Join(self.room))
        scene = await client.expect(Scene)
        return {(it.x, it.y) for it in scene.items if scene.kinds[it.kind].name == "rug"}

    async def measure(self, seconds):
        for meter in self.meters.values():
            meter.reset()
        self.uploads.clear()
        process, memory = psutil.Process(self.daemon.process.pid), 0
        began, cpu = time.monotonic(), sum(process.cpu_times()[:2])
        while (elapsed := time.monotonic() - began) < seconds:
            await sleep(0.25)
            memory = max(memory, process.memory_info().rss)
        endgame, fencing, plaza = (self.meters[game] for game in ("endgame", "fencing", "plaza"))
        return {
            "Endgame: updates a second": round(len(endgame.update_gaps) / elapsed, 1),
            "Endgame: longest gap, ms": round(max(endgame.update_gaps) * 1000),
            "Fencing: a letter's answer at p99, ms": p99_ms(fencing.replies),
            "Fencing: the slowest answer, ms": round(max(fencing.replies) * 1000),
            "Plaza: longest gap, ms": round(max(plaza.update_gaps) * 1000),
            "Plaza: a walk's answer at p99, ms": p99_ms(plaza.replies),
            "The slowest upload, s": round(max(self.uploads), 1),
            "Memory at its most, MB": round(memory / 2**20),
            "Share of a core": round((sum(process.cpu_times()[:2]) - cpu) / elapsed, 2),
        }


async def main(daemon, seconds):
    bystanders = Bystanders(daemon)
    for game in GAMES:
        for number in range(SOLVERS if game == "fencing" else 1):
            await bystanders.play(game, number + 1)
    chores = [Deferred.fromCoroutine(chore()) for chore in (bystanders.upload, bystanders.build)]
    gc.freeze()  # Our own pauses would be taken for the daemon's.
    await sleep(3)
    quiet = await bystanders.measure(QUIET_SECONDS)
    command = [sys.executable, "-m", "bench.abuses", daemon.http, daemon.tcp, str(seconds)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as abuses:
        assert await deferToThread(abuses.stdout.readline) == b"ready\n"
        loud = await bystanders.measure(seconds)
        done = json.loads(await deferToThread(abuses.stdout.readline))
    bystanders.busy = False
    for chore in chores:
        await chore
    cut_off = sum(not client.connected for client in bystanders.clients)
    for client in bystanders.clients:
        await client.close()
    daemon.stop()
    daemon.start()
    lost = bystanders.placed - await bystanders.rugs_kept()

    print(f"{'':40}{'alone':>8}{'abused':>8}")
    for name in quiet:
        print(f"{name:40}{quiet[name]:8}{loud[name]:8}")
    print(f"Edits acknowledged: {len(bystanders.placed)}; lost at the restart: {len(lost)}")
    print(f"Bystanders refused: {dict(bystanders.refusals) or 'never'}; cut off: {cut_off}")
    print("The strangers got:", *(f"  {name}: {number}" for name, number in done.items()), sep="\n")
    met = (
        loud["Endgame: updates a second"] >= 19
        and loud["Endgame: longest gap, ms"] <= 250
        and loud["Fencing: a letter's answer at p99, ms"] <= 100
        and loud["Memory at its most, MB"] - quiet["Memory at its most, MB"] <= 100
    )
    if lost or cut_off or bystanders.refusals or not met or "Traceback" in daemon.log.read_text():
        sys.exit("A target was missed.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        (data := Path(folder, "data")).mkdir(mode=0o700)
        fill(data / DATABASE)
        with Spawned(Path(folder)) as daemon:
            seconds = float(sys.argv[1]) if sys.argv[1:] else 60
            task.react(lambda _: Deferred.fromCoroutine(main(daemon, seconds)))
