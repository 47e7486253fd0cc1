"""
`python -m bench.idle_lobby`: what 10,000 people cost who sit in the lobby and do nothing.

Each is on a WebSocket, follows the lists as a browser does, and answers pings.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from twisted.internet.defer import Deferred, gatherResults
from twisted.internet.task import react

from bench.crowd import SETTINGS, sleep
from gamed.ctl.spawn import Spawned
from gamed.rlimits import allow_most_files
from protocols.client import Client
from protocols.lobby import BrowsePeople, BrowseTeams

PEOPLE, AT_ONCE = 10_000, 50
SECONDS = 30  # Two rounds of pings.


async def arrive(reactor, url, number):
    client = await Client.connect(reactor, url, {})
    await client.hello(name=f"Idler {number}")
    client.listener = lambda event: None
    for command in (BrowsePeople(), BrowseTeams(formed=False), BrowseTeams(formed=True)):
        client.send(command)
    return client


async def main(reactor):
    allow_most_files()
    with TemporaryDirectory() as folder, Spawned(Path(folder), SETTINGS) as daemon:
        process, clients = psutil.Process(daemon.process.pid), []
        empty = process.memory_info().rss
        for first in range(0, PEOPLE, AT_ONCE):
            arrivals = (arrive(reactor, daemon.websocket, first + n) for n in range(AT_ONCE))
            clients += await gatherResults(list(map(Deferred.fromCoroutine, arrivals)))
        process.cpu_percent()
        await sleep(SECONDS)
        share, each = process.cpu_percent() / 100, (process.memory_info().rss - empty) / PEOPLE
        assert all(client.connected for client in clients)
        print(f"{PEOPLE} idle connections: {each / 1000:.1f} KB each, and {share:.3f} of a core")


if __name__ == "__main__":
    react(main)
