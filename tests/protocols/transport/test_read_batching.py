"""When a reactor pauses, and for how long."""

import pytest
from twisted.internet.task import Clock

from protocols.transport.read_batching import (
    BUSY_EVENTS,
    BUSY_SECONDS,
    LONGEST_SECONDS,
    SHORTEST_SECONDS,
    ReadBatching,
)


class Sleeper:
    def __init__(self, events=2 * BUSY_EVENTS):
        self.clock, self.sent = Clock(), 0
        self.batching = ReadBatching(lambda: self.sent, self.clock.seconds, self.clock.advance)
        self.clock.advance(BUSY_SECONDS)
        self.events = [(descriptor, 1) for descriptor in range(10, 10 + events)]
        self.round(answers=1)

    def round(self, timeout=None, writers=(), answers=0, only_reads=True):
        """How long it paused."""
        before = self.clock.seconds()
        self.left = self.batching.wait(timeout, set(writers))
        self.sent += answers
        self.batching.note(self.events, only_reads)
        return round(self.clock.seconds() - before, 6)


def test_a_quiet_reactor_never_pauses():
    assert Sleeper(BUSY_EVENTS // 2).round() == 0


@pytest.mark.parametrize("waking", [{"answers": 1}, {"only_reads": False}])
def test_pauses_grow_only_while_nothing_is_answered(waking):
    sleeper = Sleeper()
    assert [sleeper.round() for _ in range(6)] == [0.006, 0.012, 0.024, 0.025, 0.025, 0.025]
    assert (sleeper.round(**waking), sleeper.round()) == (LONGEST_SECONDS, SHORTEST_SECONDS)


@pytest.mark.parametrize("timeout", [0, 0.0005, 1])
def test_a_pause_never_outlasts_a_timer(timeout):
    sleeper = Sleeper()
    paused = sleeper.round(timeout)
    assert (paused, paused + sleeper.left) == (
        min(timeout, SHORTEST_SECONDS),
        pytest.approx(timeout),
    )


def test_a_write_does_not_wait_for_a_pause_but_a_stalled_reader_does_not_prevent_one():
    sleeper = Sleeper()
    assert [bool(sleeper.round(writers=w)) for w in ([1], [1], [1, 10], [1, 10])] == [0, 1, 0, 0]
