"""Loads a daemon of its own over loopback WebSockets, and measures what the players cost it."""

import gc
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from gamed.admin.statistics import p99_ms
from gamed.ctl.spawn import Spawned
from gamed.game import IGame, Json
from gamed.load import LoadPlayer, Meter
from gamed.rlimits import allow_most_files
from protocols.client import Client
from protocols.limits.outbox import Outbox
from protocols.limits.turns import Turns
from protocols.messages import Entered, Join
from protocols.refusal import Refusal
from protocols.transport.fast_reactor import hasten

WARM_UP_SECONDS = 3
SETTINGS = 'limits.exempt_addresses = ["127.0.0.1"]'


def run(game: IGame, players: int, seconds: float) -> Json:
    """Runs the reactor, so a process can do this once."""
    from twisted.internet import reactor as installed

    reactor: Any = installed
    reactor.seconds = time.monotonic
    hasten(reactor, Turns(reactor), Outbox(), None)
    if (kind := game.load_player()) is None:
        raise Refusal("no_load", f"{game.title} brings no load script.")
    allow_most_files()
    outcomes: list[Json | Failure] = []
    with TemporaryDirectory() as folder, Spawned(Path(folder), SETTINGS) as daemon:

        def begin() -> None:
            bench = _Bench(reactor, daemon, game, kind)
            measuring = Deferred.fromCoroutine(bench.measure(players, seconds))
            measuring.addBoth(outcomes.append).addBoth(lambda _: reactor.running and reactor.stop())

        reactor.callWhenRunning(begin)
        reactor.run()
    if not outcomes:
        raise KeyboardInterrupt
    if isinstance(outcomes[0], Failure):
        outcomes[0].raiseException()
    return outcomes[0]


class _Bench:
    def __init__(self, reactor: Any, daemon: Spawned, game: IGame, kind: type[LoadPlayer]) -> None:
        self._reactor = reactor
        self._daemon = daemon
        self._game = game
        self._kind = kind
        self._meter = Meter(reactor)

    async def measure(self, players: int, seconds: float) -> Json:
        clients = await self._seat(players)
        gc.freeze()  # Our own pauses would be taken for the daemon's.
        await deferLater(self._reactor, WARM_UP_SECONDS)
        process, meter = psutil.Process(self._daemon.process.pid), self._meter

        def totals() -> tuple[float, float, int]:
            cpu = process.cpu_times()
            received = sum(client.bytes_received for client in clients)
            return self._reactor.seconds(), cpu.user + cpu.system, received

        meter.reset()
        before = totals()
        await deferLater(self._reactor, seconds)
        elapsed, cpu, received = (
            after - start for start, after in zip(before, totals(), strict=True)
        )
        status = self._daemon.remote.ask("status", window_seconds=elapsed)
        if lost := sum(not client.connected for client in clients):
            raise Refusal("disconnected", f"{lost} of the players lost their connection.")
        return {
            "mode": self._game.name,
            "players": players,
            "cpu_ms_per_player_second": round(cpu * 1000 / players / elapsed, 3),
            "cpu_share": round(cpu / elapsed, 2),
            "bytes_per_player_second": round(received / players / elapsed),
            "updates_per_player_second": round(len(meter.update_gaps) / players / elapsed, 1),
            "update_gap_p99_ms": p99_ms(meter.update_gaps),
            "rss_mb": round(process.memory_info().rss / 2**20),
            "tick_lateness_p99_ms": status["tick_lateness_p99_ms"],
            "reply_p99_ms": p99_ms(meter.replies),
            **{name: round(fmean(values), 2) for name, values in meter.tallies.items()},
        }

    async def _seat(self, players: int) -> list[Client]:
        """All take their seats before any plays, or a heavy load would hold up the last."""
        kind, clients = self._kind, [await self._log_in(number) for number in range(players)]
        open_room = partial(self._daemon.remote.ask, "open", game=self._game.name, bots=0)
        rooms = [open_room(options=kind.room_options) for _ in clients[:: kind.room_players]]
        for number, client in enumerate(clients):
            client.send(Join(rooms[number // kind.room_players]))
        seats = [(await client.expect(Entered, seconds=60)).seat for client in clients]
        for number, (client, seat) in enumerate(zip(clients, seats, strict=True)):
            player = kind(client, seat, self._meter, Random(number))
            client.listener = player.event_received
            while client.inbox:
                player.event_received(client.inbox.popleft())
            client.sieve = player.skim
        return clients

    async def _log_in(self, number: int) -> Client:
        url, vocabularies = self._daemon.websocket, {self._game.name: self._game.vocabulary}
        client = await Client.connect(self._reactor, url, vocabularies)
        await client.hello(name=f"Load {number}")
        return client
