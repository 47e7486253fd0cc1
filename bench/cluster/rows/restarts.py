"""Each node is restarted in turn, under a crowd."""

import time
from random import Random

from twisted.internet.threads import deferToThread

from bench.cluster.crowd import crowded
from bench.cluster.people import Way
from bench.cluster.report import spread


async def run(stage, report, players=200):
    stops = []
    async with crowded(stage, players // 4, Random(2)) as crowd:
        crowd.forget_pauses()
        for name, node in stage.nodes.items():
            stage.shunned, began = name, time.monotonic()
            await deferToThread(node.stop)
            stops.append(time.monotonic() - began)
            assert "everything stored" in node.log.read_text().rpartition("SIGTERM")[2], name
            await crowd.playing()
            await deferToThread(node.start)
            stage.shunned = ""
            await stage.whole()
            await crowd.playing()
            crowd.check_undisturbed()
        assert len(crowd.matches) == len(crowd.parties)
        report.note(f"{len(stops)} nodes under {players} players; seconds to stop: {spread(stops)}")
        for way in Way:
            own = [player for player in crowd.players if player.person.way is way]
            returns = sum(player.person.logins - 1 for player in own)
            pauses = spread([player.hands.longest.seconds for player in own])
            report.note(f"{len(own)} by {way.value}:")
            report.note(f"  came back by token {returns} times; longest pause in seconds: {pauses}")
        await crowd.finish()
    report.note("no match ended or lost any play, and no token was refused")
