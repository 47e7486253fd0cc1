"""A rig in which work takes time, so that costs are exact and no test is timed."""

from twisted.internet.task import Clock

from gamed.games.plaza.workshop_messages import Paint, Place
from protocols.messages import Entered, Hello, Open, Welcome
from tests.gamed.builders import build
from tests.rig import Rig
from tests.toy import Do


class BusyClock(Clock):
    def spend(self, seconds):
        self.rightNow += seconds

    def advance(self, amount):
        """One turn of a reactor: what falls due during it waits for the next."""
        self.rightNow += amount
        for call in [call for call in self.getDelayedCalls() if call.getTime() <= self.rightNow]:
            if call.active():
                self.calls.remove(call)
                call.called = 1
                call.func(*call.args, **call.kw)


class Busy(Rig):
    """The toy game's `Do("spend 0.1")`, `tick_cost` and `bot_cost` take that long."""

    def __init__(self, folder, settings=""):
        super().__init__(folder, settings, BusyClock())
        self.toy.spend = self.clock.spend

    def stranger(self, name, address, bots=0, tick_cost=0, bot_cost=0):
        """In a room of their own."""
        visitor = self.connect(address)
        assert not visitor.do(Hello(name=name), Open("toy", [], bots=bots))
        self.advance(0.01)
        visitor.name, visitor.welcome = name, visitor.last(Welcome)
        visitor.room = self.directory.rooms[visitor.last(Entered).room]
        visitor.room.logic.tick_cost, visitor.room.logic.bot_cost = tick_cost, bot_cost
        return visitor


def spend(seconds):
    return Do(f"spend {seconds}")


def large_room(rig, builder):
    """The id of a new room with 3,840 rugs."""
    room = build(builder)
    for edit in (
        Paint(0, 0, 63, 63, "0"),
        *(Place("rug", 0, y, 63, y + 3, 0) for y in range(4, 64, 4)),
    ):
        rig.advance(0.5)
        assert not builder.do(edit)
    return room


def keep_asking(rig, visitors, command, seconds, pause=0.25):
    end = rig.clock.seconds() + seconds
    while rig.clock.seconds() < end:
        for visitor in visitors:
            visitor.send(command)
        rig.advance(pause)


def handled(visitor):
    return sum(note[:2] == ("command", visitor.name) for note in visitor.room.logic.heard)
