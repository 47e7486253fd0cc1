"""
`python -m bench.lobby_crowd`: what a player's coming and going costs, in a small and a large lobby.

It runs in the whole core, without sockets. Everyone follows the first page of each of the three
lists, as a browser does, and one in four is looking for a team. Ten times a second somebody,
chosen at random, drops, and a new guest comes. There is a public room for every ten people, and
once a second one closes and another opens.
"""

from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from twisted.internet.selectreactor import SelectReactor

from protocols.lobby import BrowsePeople, BrowseTeams, Seek
from protocols.messages import Hello
from tests.rig import Rig, Visitor

RUNS = 5
TURNS = 1000
SETTINGS = """
limits.exempt_addresses = ["192.0.2.1"]
limits.silence_seconds = 10000
limits.empty_room_seconds = 10000
"""


class Timers(SelectReactor):
    """A fake clock with the reactor's own heap. `task.Clock` sorts every timer at each change."""

    now = 0.0

    def seconds(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds
        self.runUntilCurrent()


class Counted(Visitor):
    """Decoding is the client's cost."""

    sent = 0

    def write(self, data):
        Counted.sent += 1


def cost_of_a_turn(size, seed):
    random, numbers = Random(seed), count()

    def newcomer():
        visitor, number = Counted(rig, "192.0.2.1"), next(numbers)
        lists = BrowsePeople(), BrowseTeams(formed=False), BrowseTeams(formed=True)
        for command in (
            Hello(name=f"Guest {number}"),
            *lists,
            *[Seek("endgame")] * (number % 4 == 0),
        ):
            visitor.send(command)
        return visitor

    with TemporaryDirectory() as folder:
        rig = Rig(Path(folder), SETTINGS, Timers())
        crowd = [newcomer() for _ in range(size)]
        rooms = [rig.open() for _ in range(size // 10)]
        for _ in range(60):
            rig.clock.advance(0.5)
        before, Counted.sent = process_time(), 0
        for turn in range(TURNS):
            if turn % 10 == 0:
                rooms.pop(0).close("closed", "")
                rooms.append(rig.open())
            crowd.pop(random.randrange(size)).cut()
            crowd.append(newcomer())
            rig.clock.advance(0.1)
        return (process_time() - before) / TURNS * 1e6, Counted.sent / TURNS


if __name__ == "__main__":
    for size in (200, 2000):
        cost, sent = map(
            median, zip(*(cost_of_a_turn(size, seed) for seed in range(RUNS)), strict=True)
        )
        print(f"{size} in the lobby: {cost:.0f} microseconds and {sent:.0f} messages for each")
