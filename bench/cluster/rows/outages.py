"""Valkey or PostgreSQL is restarted, or is away for a while."""

import time
from random import Random

from twisted.internet.threads import deferToThread

from bench.cluster.crowd import crowded
from bench.cluster.people import Way, newcomers
from bench.cluster.waiting import sleep, until


def all_cases(seconds):
    """Each is a server, how it is ended, and for how long."""
    ways = ("stop", 0), ("kill", 0), ("stop", seconds)
    return [(server, *way) for server in ("PostgreSQL", "Valkey") for way in ways]


async def run(stage, report, cases, parties=6):
    runs = await stage.runs()
    async with crowded(stage, parties, Random(5)) as crowd, newcomers(stage, 0.1) as keys:
        for server, ending, seconds in cases:
            mended = await _take_away(stage, crowd, server, ending, seconds)
            crowd.check_undisturbed()
            assert await stage.runs() == runs, "a node was fenced off"
            assert {player.person.logins for player in crowd.players} == {1}, "a player was cut off"
            report.note(f"{server}, {ending}, away {seconds} s: mended {mended:.1f} s after it")
            stage.check_logs()
        await crowd.finish()
    report.note(f"play went on; all {len(crowd.matches)} results and {len(keys)} guests were kept")


async def _take_away(stage, crowd, name, ending, seconds):
    """Gives the seconds from its return until all is well. One match ends while it is away."""
    server, (quitters, *others) = stage.servers[name], crowd.parties
    players = [player for party in others for player in party.players]
    if name == "Valkey":  # Relayed players must wait for it.
        await _all_direct(stage, crowd)
        players = [player for player in players if player.person.way is Way.FOLLOWING]
    match = quitters.match
    await deferToThread(getattr(server, ending))
    try:
        back_at = time.monotonic() + seconds
        quitters.resign()
        await crowd.playing(players)
        await sleep(max(0, back_at - time.monotonic()))
        await crowd.playing(players)
        assert name == "Valkey" or not match.told, "a result was announced before it was stored"
    finally:
        await deferToThread(server.start)
    began = time.monotonic()
    await stage.whole()
    await crowd.playing()
    if name == "PostgreSQL":
        await until(lambda: match.told, "the result that waited was never stored")
    return time.monotonic() - began


async def _all_direct(stage, crowd):
    """Those who follow a route are on their rooms' nodes after a few more moves."""
    for _ in range(3):
        await crowd.playing()
