"""A node is killed at seeded moments: every other time, the coordinator."""

import time
from random import Random

from twisted.internet.threads import deferToThread

from bench.cluster.crowd import crowded
from bench.cluster.people import newcomers
from bench.cluster.report import spread
from bench.cluster.waiting import sleep, together
from bench.kills import PROMISED_SECONDS
from protocols.refusal import Refusal

FAILOVER_SECONDS = 10
MATCH_SECONDS = 4, 12


async def run(stage, report, kills=50, seed=3, parties=6):
    random, times, failovers = Random(seed), [], []
    losses = dict.fromkeys(PROMISED_SECONDS, 0)
    async with (
        crowded(stage, parties, Random(seed), MATCH_SECONDS) as crowd,
        newcomers(stage) as keys,
    ):
        for number in range(kills):
            await sleep(random.uniform(0, 1))
            coordinator = await stage.coordinator()
            other = random.choice(sorted(stage.nodes.keys() - {coordinator}))
            killed_at, pauses = await _kill(
                stage, crowd, coordinator if number % 2 else other, random
            )
            times.append(killed_at)
            if pauses:
                failovers.append(max(pauses))
            for game, at in crowd.take_losses().items():
                losses[game] = max(losses[game], killed_at - at)
            stage.check_logs()
        unborn = await crowd.finish(crashes=True)
    for match in unborn:
        age = min(times, key=lambda at: abs(at - match.entered_at)) - match.entered_at
        losses[match.game] = max(losses[match.game], abs(age))
    results = len(crowd.matches) - len(unborn)
    report.note(f"{kills} kills, {kills // 2} of the coordinator, under {4 * parties} players")
    report.note(f"{results} results, none missing or doubled; all {len(keys)} new guests were kept")
    report.note(f"{len(unborn)} rooms were lost before their first checkpoint")
    if failovers:
        report.note(f"seconds until all its matches ran again: {spread(failovers)}")
        report.bound("the slowest", max(failovers), FAILOVER_SECONDS, " s")
    for game, seconds in losses.items():
        report.bound(f"{game}: the most play lost", seconds, PROMISED_SECONDS[game], " s")


async def _kill(stage, crowd, name, random):
    """Gives when, and how long after that each player in its matches could play again."""
    node, (fuse, rest) = stage.nodes[name], (random.uniform(0, 0.03), random.uniform(0, 5))
    parties = await _parties_on(stage, crowd, name)
    hands = [player.hands for party in parties for player in party.players if player.hands]
    if len(parties) > 1:  # So that a result is on its way as the node dies.
        parties[0].resign()
    await sleep(fuse)
    crowd.forget_pauses()
    stage.shunned, killed_at = name, time.monotonic()
    node.kill()

    async def come_back():
        await sleep(rest)  # Before its lease is over, or after.
        await deferToThread(node.start)

    await together([come_back(), crowd.playing()])
    stage.shunned = ""
    await stage.whole()
    await crowd.playing()
    await crowd.ticking()
    return killed_at, [one.longest.ended_at - killed_at for one in hands if one.longest.seconds]


async def _parties_on(stage, crowd, name):
    """A node that has just come back may have none, and is then given two."""
    while True:
        places, playing = await stage.places(), [party for party in crowd.parties if party.match]
        here = [party for party in playing if places.get(party.match.room) == name]
        if len(here) >= 2:
            return here
        if rooms := [party.match.room for party in playing if party not in here]:
            try:
                await stage.ask("move", room=rooms[0], node=name)
            except Refusal:
                if rooms[0] in await stage.places():
                    raise
        await crowd.playing()
