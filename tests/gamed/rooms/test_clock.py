"""A room's deadlines, on a reactor that may be crowded."""

import pytest
from twisted.internet.task import Clock

from gamed.rooms.clock import RoomClock
from protocols.limits.turns import Turns


@pytest.fixture
def parts():
    clock, reached = Clock(), []
    turns = Turns(clock)
    room = RoomClock(clock, turns, lambda name: reached.append((name, room.seconds())))
    room.resume()
    return clock, turns, room, reached


def test_a_deadline_that_is_put_off_keeps_its_timer_and_comes_at_its_new_time(parts):
    clock, _, room, reached = parts
    room.set("a", 1)
    timers = list(clock.getDelayedCalls())
    room.set("b", 2)
    room.set("a", 3)
    assert clock.getDelayedCalls() == timers
    clock.pump([1] * 4)
    assert reached == [("b", 2), ("a", 3)]


@pytest.mark.parametrize(
    ("meanwhile", "comes"),
    [
        (lambda room: None, True),
        (lambda room: room.cancel("a"), False),
        (lambda room: room.set("a", 5), False),
        (lambda room: room.pause(), False),
    ],
)
def test_a_deadline_waits_its_turn_and_may_be_taken_back_meanwhile(parts, meanwhile, comes):
    clock, turns, room, reached = parts
    room.set("a", 1)
    clock.callLater(0.5, setattr, turns, "crowded", True)
    clock.callLater(1, lambda: (reached.append("first"), meanwhile(room)))
    clock.advance(1)
    assert reached == ["first", *[("a", 1)] * comes]
