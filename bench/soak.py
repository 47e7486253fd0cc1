"""
`python -m bench.soak`: whether the daemon stays as it was under a long spell of bad company.

Twenty people play each game. Four times a second a stranger comes, to leave, to drop, to flood, to
stop reading, or to say nothing. It fails if the last quarter of the run has grown on the second.
"""

import socket
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import click
from prometheus_client.parser import text_string_to_metric_families
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall, react
from twisted.internet.threads import deferToThread

from bench.crowd import SETTINGS, VOCABULARIES, parties, sleep
from gamed.admin.statistics import p99_ms
from gamed.ctl.spawn import Spawned
from protocols.client import Client
from protocols.lobby import BrowsePeople, Seek
from protocols.messages import Entered, Join, Leave, Say
from protocols.refusal import Refusal

SAMPLES = 40
GROWTH = 1.1
FLAT = {
    "memory": "process_resident_memory_bytes",
    "descriptors": "process_open_fds",
    "timers": "gamed_timers",
}
# Short enough for the held places to have reached their steady number by the second quarter.
TEAM_HOLD = "limits.team_hold_seconds = 60"


async def leave(client, stadium, arena):
    client.send(Join(stadium))
    client.send(Say("Hello"))
    await sleep(2)
    client.send(Leave())


async def drop(client, stadium, arena):
    client.send(Seek("fencing"))
    client.send(BrowsePeople())
    client.send(Join(stadium))
    await sleep(2)


async def flood(client, stadium, arena):
    client.send(Join(arena, spectate=True))
    for _ in range(2000):
        client.send(Say("Flood"))
    await sleep(2)


async def stop_reading(client, stadium, arena):
    client.send(Join(arena, spectate=True))
    await client.expect(Entered)
    client.transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    client.transport.pauseProducing()
    await sleep(60)


async def stranger(daemon, number, arena, random):
    client = await Client.connect(
        reactor, random.choice([daemon.websocket, daemon.tcp]), VOCABULARIES
    )
    with suppress(Refusal):
        if act := random.choice([leave, drop, flood, stop_reading, None]):
            await client.hello(name=f"Stranger {number}")
            await act(client, 1, arena)
        else:
            await sleep(15)
    client.transport.abortConnection()


def read_metrics(daemon):
    with urlopen(f"{daemon.http}/metrics") as response:
        families = text_string_to_metric_families(response.read().decode())
        return {sample.name: sample.value for family in families for sample in family.samples}


async def run(_, minutes):
    reactor.seconds = time.monotonic
    random, numbers, rows = Random(1), count(), []
    with TemporaryDirectory() as folder, Spawned(Path(folder), SETTINGS + TEAM_HOLD) as daemon:
        crowd = parties(5, (20, 60), random)
        for party in crowd:
            await party.connect(daemon.websocket)
        pilots = [party for party in crowd if party.game == "endgame"]

        def send_a_stranger():
            arena = random.choice(pilots).leader.room
            Deferred.fromCoroutine(stranger(daemon, next(numbers), arena, random))

        LoopingCall(send_a_stranger).start(0.25, now=False)
        connections = [person.client for party in crowd for person in party.people]
        for _ in range(SAMPLES):
            await sleep(seconds := minutes * 60 / SAMPLES)
            metrics = await deferToThread(read_metrics, daemon)
            status = daemon.remote.ask("status", window_seconds=seconds)
            row = {name: metrics[metric] for name, metric in FLAT.items()}
            row["tick lateness p99, ms"] = status["tick_lateness_p99_ms"]
            row["gap between a pilot's frames p99, ms"] = p99_ms(pilots[0].meter.update_gaps)
            rows.append(row)
            for party in crowd:
                party.meter.reset()
        assert all(client.connected for client in connections), "a good player was cut off"
        assert "Traceback" not in daemon.log.read_text(), daemon.log.read_text()[-3000:]
    print(f"{next(numbers)} strangers, {sum(len(party.told) for party in crowd)} matches")
    grown = []
    for name in rows[0]:
        size = SAMPLES // 4
        quarters = [
            median(row[name] for row in rows[at : at + size]) for at in range(0, SAMPLES, size)
        ]
        shown = ", ".join(f"{value:,.1f}" for value in quarters)
        print(f"{name}: median by quarter {shown}; worst {max(row[name] for row in rows):,.1f}")
        grown += [name] * (name in FLAT and quarters[3] > GROWTH * quarters[1])
    assert not grown, f"these have grown: {grown}"


@click.command()
@click.option("--minutes", default=20.0)
def main(minutes):
    react(run, (minutes,))


if __name__ == "__main__":
    main()
