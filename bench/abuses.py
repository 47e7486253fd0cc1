"""
`python -m bench.abuses HTTP_URL TCP_URL SECONDS`: rude strangers, for `bench.neighbours`.

Each abuse comes from loopback addresses of its own, and starts again whenever it is cut off. At the
end it prints how often each got what it asked for, and how often each refusal came.
"""

import json
import os
import sys
from collections import Counter
from itertools import count
from urllib.parse import urlsplit

from twisted.internet import reactor
from twisted.internet.defer import Deferred, TimeoutError
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.error import ConnectError
from twisted.internet.protocol import Protocol

from bench.crowd import VOCABULARIES, sleep
from gamed.games.fencing.messages import Start
from gamed.games.plaza.messages import Dress, Scene, Use
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.workshop_messages import Edited, Paint, Place
from protocols.building import BrowseBuilt, Build, BuiltRooms, Entry
from protocols.client import Client
from protocols.lobby import Option
from protocols.messages import Entered, Finished, Goodbye, Join, Open, Refused
from protocols.refusal import Refusal
from protocols.vocabulary import FIRST_GAME_TYPE, encode, type_of

DRESSERS, BOT_KEEPERS, UPLOADERS = 200, 12, 8
SLOW_FILE = b"name = 'Slow'\nlist = [" + b"[1]," * 500_000 + b"]\n"

done = Counter()
numbers = count(1)


def options(**values):
    return [Option(name, str(value)) for name, value in values.items()]


def new_address():
    number = next(numbers)
    return f"127.1.{number // 250}.{number % 250 + 1}"


def endpoint(url, address):
    assert urlsplit(url).hostname == "127.0.0.1"
    return TCP4ClientEndpoint(reactor, "127.0.0.1", urlsplit(url).port, bindAddress=(address, 0))


class Stranger:
    """It skips the game's events, but for those of the kinds in `reads`."""

    def __init__(self, address=None, reads=()):
        self.address, self.reads = address or new_address(), {kind.type for kind in reads}
        self.welcome = self.client = None

    async def connect(self):
        if self.client:
            self.client.transport.abortConnection()
        client = await Client.connect(reactor, TCP, VOCABULARIES, endpoint(TCP, self.address))
        self.client, client.sieve = client, self._skips
        self.welcome = await (
            client.hello(token=self.welcome.token)
            if self.welcome
            else client.hello(name=f"Stranger {next(numbers)}")
        )

    async def ask(self, command, answer):
        if not (self.client and self.client.connected):
            await self.connect()
        self.client.inbox.clear()
        self.client.send(command)
        return await self.client.expect(answer)

    def _skips(self, payload):
        if (kind := type_of(payload)) in (Refused.type, Goodbye.type):
            start = 6 if kind == Refused.type else 4
            done[f"refused: {payload[start : start + payload[start - 1]].decode()}"] += 1
        return kind >= FIRST_GAME_TYPE and kind not in self.reads


class Reader(Protocol):
    """It counts HTTP's answers by their status."""

    def __init__(self, name):
        self.name, self.lost = name, Deferred()

    def dataReceived(self, data):
        for answer in data.split(b"HTTP/1.1 ")[1:]:
            done[f"{self.name}: {answer[:3].decode()}"] += 1

    def connectionLost(self, reason):
        self.lost.callback(None)


async def pipeline(name, address, target, times, headers="", body=b""):
    """That many requests on one connection."""
    reader = await connectProtocol(endpoint(HTTP, address), Reader(name))
    head = f"{'POST' if body else 'GET'} {target} HTTP/1.1\r\nHost: here\r\n{headers}"
    head += f"Content-Length: {len(body)}\r\n"
    last = f"{head}Connection: close\r\n\r\n"
    reader.transport.write((f"{head}\r\n" * (times - 1) + last).encode() + body)
    await reader.lost


async def again_and_again(abuse, *arguments, pause=0.0):
    while True:
        try:
            await abuse(*arguments)
        except (Refusal, ConnectError, TimeoutError):
            await sleep(0.02)
        await sleep(pause)


def keep_on(abuse, *arguments, pause=0.0):
    def failed(failure):
        failure.printTraceback()
        os._exit(1)

    Deferred.fromCoroutine(again_and_again(abuse, *arguments, pause=pause)).addErrback(failed)


async def build_large_room():
    builder = Stranger(reads=[Edited])
    room = await builder.ask(Build("plaza", "Rugs", Entry.EVERYONE, options(room="empty")), Entered)
    rows = (Place("rug", 0, y, 63, y + 3, 0) for y in range(4, 64, 4))
    for edit in (Paint(0, 0, 63, 63, "0"), *rows):
        await builder.ask(edit, Edited)
        await sleep(0.3)
    return room.room


async def resume(stranger, room):
    await stranger.connect()
    if not stranger.welcome.room:
        await stranger.ask(Join(room), Entered)
    done["resumes"] += 1


async def keep_bots(stranger):
    scene = await stranger.ask(Open("plaza", options(room="freeze"), bots=100), Scene)
    done["rooms of 100 bots"] += 1
    timer = next(item for item in scene.items if scene.kinds[item.kind].name == "game_timer")
    while stranger.client.connected:
        stranger.client.send(Use(timer.id, Action.START))
        await sleep(5)


async def upload(stranger, room):
    target = f"/api/rooms/{room}/file?name=slow.toml"
    token = f"Authorization: Bearer {stranger.welcome.token}\r\n"
    await pipeline("slow uploads", stranger.address, target, 1, token, SLOW_FILE)


async def abandon(address):
    stranger = Stranger(address)
    try:
        await stranger.ask(Open("fencing", options(seconds=86_400), bots=2), Entered)
        await sleep(0.2)
        done["abandoned rooms"] += 1
    finally:
        if stranger.client:
            stranger.client.transport.abortConnection()


async def play_short_matches(stranger):
    await stranger.ask(Open("fencing", options(seconds=1, countdown_seconds=0)), Entered)
    while await stranger.ask(Start(), Finished):
        done["short matches"] += 1


async def browse(stranger):
    await stranger.ask(BrowseBuilt(65_535), BuiltRooms)
    done["last pages"] += 1


async def dress(stranger, room):
    await stranger.ask(Join(room), Entered)
    stranger.client.listener = lambda event: None
    looks = [encode(Dress(gender, "hd-180-1")) for gender in Gender]
    for number in count():
        if not stranger.client.connected:
            break
        stranger.client.send_payload(looks[number % 2])
        done["changes of dress"] += 1
        await sleep(0.02)


async def main(seconds):
    large, hosts = await build_large_room(), [Stranger() for _ in range(DRESSERS // 25)]
    stages = [(await host.ask(Open("plaza", []), Entered)).room for host in hosts]
    order = Build("plaza", "Slow", Entry.LINK, options(room="empty"))
    uploaders = [Stranger(address) for address in [new_address()] * UPLOADERS]
    studios = [(await uploader.ask(order, Entered)).room for uploader in uploaders]
    print("ready", flush=True)
    ranges = "Range: bytes=0-65344,679300-679309\r\n"
    keep_on(pipeline, "ranges", new_address(), "/games/endgame/index.js", 50, ranges)
    keep_on(pipeline, "states", new_address(), f"/api/rooms/{large}/state", 200)
    keep_on(pipeline, "match lists", new_address(), "/api/matches", 200)
    keep_on(resume, Stranger(), large)
    keep_on(abandon, new_address(), pause=0.3)
    keep_on(play_short_matches, Stranger())
    keep_on(browse, Stranger(), pause=0.02)
    for _ in range(BOT_KEEPERS):
        keep_on(keep_bots, Stranger(reads=[Scene]), pause=1)
    for uploader, studio in zip(uploaders, studios, strict=True):
        keep_on(upload, uploader, studio, pause=1)
    crowds = [new_address() for _ in stages]
    for number in range(DRESSERS):
        keep_on(dress, Stranger(crowds[number // 25]), stages[number // 25], pause=1)
    await sleep(seconds)
    print(json.dumps(dict(sorted(done.items()))), flush=True)


if __name__ == "__main__":
    HTTP, TCP, SECONDS = sys.argv[1], sys.argv[2], float(sys.argv[3])
    os.nice(5)  # The bystanders share its core, and must be read on time.
    reactor.callLater(SECONDS + 60, os._exit, 1)
    ended = Deferred.fromCoroutine(main(SECONDS))
    ended.addErrback(lambda failure: failure.printTraceback()).addBoth(lambda _: os._exit(0))
    reactor.run()
