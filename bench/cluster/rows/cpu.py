"""CPU for each player-second of Endgame, over all nodes and both servers. nginx is passed by."""

import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from twisted.internet.threads import deferToThread

from bench.cluster.gunfight import gunfight, spread_over
from bench.cluster.report import spread
from bench.cluster.stage import SETTINGS, staged
from bench.cluster.usage import cpu_of, cpu_seconds
from bench.cluster.waiting import sleep
from gamed.games.endgame.rules.terms import DT
from tests.forked import Forked

DIRECT, RELAYED, FLAT = 1.3, 2, 1.1  # The most that each ratio may be.
BEHIND = 0.05  # The share of frames that may be missing before a figure means nothing.


async def run(report, players=200, seconds=5, rounds=3):
    """`players` are for each process. The set-ups take turns, so that drift touches all alike."""
    setups = {
        "one process": partial(alone, players),
        "2 nodes, direct": partial(_clustered, 2, players, relayed=False),
        "2 nodes, relayed": partial(_clustered, 2, players, relayed=True),
        "4 nodes, direct": partial(_clustered, 4, players, relayed=False),
        "one process with the players of 2 nodes": partial(alone, 2 * players),
    }
    runs, shortfalls = defaultdict(list), []
    for _ in range(rounds):
        for name, measure in setups.items():
            costs, shortfall = await measure(seconds)
            runs[name].append(costs)
            shortfalls.append(shortfall)
    report.note(f"ms for each player-second, at {players} players for each process:")
    for name, costs in runs.items():
        parts = ", ".join(f"{part} {median(one[part] for one in costs):.3f}" for part in costs[0])
        report.note(f"  {name}: {spread([one.total() for one in costs], 3)}; {parts}")
    one, direct, relayed, four, doubled = (median(map(Counter.total, r)) for r in runs.values())
    report.bound("direct, against one process", direct / one, DIRECT, "x")
    report.bound("relayed, against one process", relayed / one, RELAYED, "x")
    report.bound("4 nodes, against 2", four / direct, FLAT, "x")
    report.note(
        f"against one process with all their players: {direct / doubled:.2f}x direct, "
        f"{relayed / doubled:.2f}x relayed"
    )
    report.bound(
        "the most frames that a run fell short by", 100 * max(shortfalls), 100 * BEHIND, "%"
    )


async def alone(players, seconds):
    async with _daemon() as daemon:

        def ask(command, **arguments):
            return deferToThread(daemon.remote.ask, command, **arguments)

        def used():
            return Counter(gamed=cpu_seconds(daemon.process.pid))

        return await _measure(ask, [("", daemon.websocket)] * (players // 4), used, seconds)


async def in_cluster(stage, players, seconds, relayed):
    """Gives the ms for each player-second of each part, and the share of frames that never came."""

    def used():
        cpu = cpu_of(stage)
        return Counter(gamed=sum(cpu.pop(name) for name in stage.nodes), **cpu)

    plan = spread_over(stage, players * len(stage.nodes), relayed)
    return await _measure(stage.ask, plan, used, seconds)


async def _clustered(nodes, players, seconds, relayed):
    async with staged(nodes) as stage:
        return await in_cluster(stage, players, seconds, relayed)


@asynccontextmanager
async def _daemon():
    with TemporaryDirectory(prefix="gamed-") as folder:
        daemon = Forked(Path(folder), SETTINGS)
        await deferToThread(daemon.start)
        try:
            yield daemon
        finally:
            await deferToThread(daemon.stop)


async def _measure(ask, plan, used, seconds):
    async with gunfight(ask, plan) as (meter, rooms):
        await sleep(seconds / 2)  # For the sky to fill.
        meter.reset()
        began, before = time.monotonic(), used()
        await sleep(seconds)
        after, frames = used(), len(meter.update_gaps)
        player_seconds = (time.monotonic() - began) * sum(map(len, rooms.values()))
    costs = Counter({part: 1000 * (after[part] - before[part]) / player_seconds for part in after})
    return costs, max(0, 1 - frames * DT / player_seconds)
