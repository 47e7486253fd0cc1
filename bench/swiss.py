"""
`python -m bench.swiss`: what a large Swiss event costs the bystanders, and how its rounds start.

A real daemon runs three short rounds. Each player is on a WebSocket, and resigns after a few
seconds unless the rival does first. One visitor follows the event as its page does. Another, in a
process of their own, watches an Endgame room and notes when each frame comes. It fails if pairing
delays a tick by over 20 ms, or if a round's matches start over 2 s apart.
"""

import json
import multiprocessing
import socket
import sys
from argparse import ArgumentParser
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.parse import urlsplit
from urllib.request import urlopen

from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThread

from bench.crowd import GAMES, short_match, sleep
from gamed.ctl.spawn import Spawned
from gamed.games.endgame.messages import Frame
from gamed.rlimits import allow_most_files
from protocols.client import Client
from protocols.matches import Resign
from protocols.messages import Entered, Hello, Join, Ping, Pong
from protocols.tournaments import SignUp, TournamentEntry, TournamentSaved
from protocols.vocabulary import encode, type_of

MOST_DELAY_MS, MOST_SPREAD_SECONDS = 20, 2
MATCH_SECONDS, RESIGN_SECONDS = 5, (3, 5)
POLL_SECONDS = 1.05  # The daemon keeps its answer for a second.
MARGIN_SECONDS = 0.2  # For the rounding of its figures, and for what an opening sets going.
QUIET_FRAMES = 40
PATIENCE_SECONDS = 180
PERIOD = GAMES["endgame"].tick_seconds
SETTINGS = 'limits.exempt_addresses = ["127.0.0.1"]'


@dataclass
class Round:
    """It is not paired before `due`. `starts` has when each of its rooms began."""

    due: float = 0
    starts: dict[int, float] = field(default_factory=dict)


def stand_by(url, room, pipe):
    """Sends None after the first frames, and when it is asked, the time at which each came."""
    address, times = urlsplit(url), []
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        stream = connection.makefile("rb")

        def send(command):
            connection.sendall(len(payload := encode(command)).to_bytes(4) + payload)

        send(Hello(name="Bystander"))
        send(Join(room, spectate=True))
        while not pipe.poll():
            kind = type_of(stream.read(int.from_bytes(stream.read(4))))
            if kind == Ping.type:
                send(Pong())
            elif kind == Frame.type:
                times.append(monotonic())
                if len(times) == QUIET_FRAMES:
                    pipe.send(None)
    pipe.send(times)


def delays(times):
    """When each tick was due and came. The promptest of the quiet frames gives the schedule."""
    origin = min(time - number * PERIOD for number, time in enumerate(times[:QUIET_FRAMES]))
    return [
        (origin + ((last - origin) // PERIOD + 1) * PERIOD, time)
        for last, time in pairwise(time + 0.001 for time in times)
    ]


def longest_ms(ticks, start, end):
    return 1000 * max(came - due for due, came in ticks if came >= start and due <= end)


async def enter(daemon, tournament, name, rounds):
    client, random = await Client.connect(reactor, daemon.websocket, {}), Random(name)
    await client.hello(name=name)
    client.send(SignUp(tournament))
    await client.expect(TournamentSaved)

    number = 0

    def hear(event):
        nonlocal number
        if isinstance(event, TournamentEntry):
            number = event.round or number
        elif isinstance(event, Entered):
            rounds[number - 1].starts[event.room] = monotonic()
            reactor.callLater(random.uniform(*RESIGN_SECONDS), client.send, Resign(event.room))

    client.listener = hear


async def get(url):
    def read():
        with urlopen(url, timeout=30) as response:
            return monotonic(), json.load(response)

    return await deferToThread(read)


async def play(daemon, asked):
    """Gives the rounds. A match starts when its last player is in, or by the daemon's figure."""
    size, rounds = GAMES[asked.game].teams.least, [Round() for _ in range(asked.rounds + 1)]
    plan = {"game": asked.game, "options": short_match(asked.game, MATCH_SECONDS)}
    plan |= {"format": "swiss", "rounds": asked.rounds, "break_seconds": 2, "countdown_seconds": 2}
    number = daemon.remote.ask("create_tournament", plan=plan, bots=asked.bots)
    for player in range((asked.teams - asked.bots) * size):
        await enter(daemon, number, f"Player {player}", rounds)
    await sleep(1)

    url, version = f"{daemon.http}/api/tournaments/{number}", None
    rounds[0].due, current = monotonic(), 0
    daemon.remote.ask("direct_tournament", tournament=number, act="start")
    while True:
        now, live = await get(f"{url}/live")
        for match in live["matches"]:
            current = match["round"]
            rounds[current].due = now
            if match["scores"]:
                rounds[current - 1].starts.setdefault(match["room"], now - match["seconds"])
        if (seconds := live["next_round_seconds"]) is not None:
            rounds[current].due = now + seconds - MARGIN_SECONDS
        if live["version"] != version:
            version, (_, page) = live["version"], await get(url)
        if live["state"] != "running":
            break
        await sleep(POLL_SECONDS)

    for round_, pairings in zip(rounds[:-1], page["rounds"], strict=True):
        assert len(round_.starts) == asked.teams // 2, "some matches were never seen under way"
        assert all(pairing["by"] in ("games", "bye") for pairing in pairings), "a team forfeited"
        assert 0 < round_.due < min(round_.starts.values()), "a pairing was not seen"
    return rounds[:-1]


def run(coroutine):
    outcome = Deferred.fromCoroutine(coroutine).addTimeout(PATIENCE_SECONDS, reactor)
    outcomes = []
    outcome.addBoth(outcomes.append).addBoth(lambda _: reactor.callWhenRunning(reactor.stop))
    reactor.run()
    if not isinstance(outcomes[0], list):
        outcomes[0].raiseException()
    return outcomes[0]


def report(rounds, ticks):
    """Gives whether every target was met."""
    met = True
    for number, round_ in enumerate(rounds, 1):
        first, last = min(round_.starts.values()), max(round_.starts.values())
        opens = max(first - MARGIN_SECONDS, round_.due + PERIOD)
        pairing = longest_ms(ticks, round_.due, opens)
        opening = longest_ms(ticks, opens, last + MARGIN_SECONDS)
        missed = pairing > MOST_DELAY_MS or last - first > MOST_SPREAD_SECONDS
        met = met and not missed
        print(
            f"round {number}: a tick was at most {pairing:.1f} ms late while it was paired, and"
            f" {opening:.1f} ms while its {len(round_.starts)} rooms opened, in"
            f" {last - first:.2f} s{'  MISSED' * missed}"
        )
    return met


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="fencing", choices=GAMES)
    parser.add_argument("--teams", type=int, default=256)
    parser.add_argument("--bots", type=int, default=0, help="how many of the teams are bots")
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    if not 0 <= asked.bots <= asked.teams:
        parser.error("--bots must be from 0 to --teams")
    allow_most_files()
    with TemporaryDirectory() as folder, Spawned(Path(folder), SETTINGS) as daemon:
        options = {"seconds": "600", "lives": "99"}
        room = daemon.remote.ask("open", game="endgame", options=options, bots=4)
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.Process(
            target=stand_by, args=(daemon.tcp, room, theirs), daemon=True
        ).start()
        theirs.close()
        ours.recv()
        rounds = run(play(daemon, asked))
        ours.send(None)
        return report(rounds, delays(ours.recv()))


if __name__ == "__main__":
    sys.exit(not main())
