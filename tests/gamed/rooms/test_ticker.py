import pytest

from gamed.admin.statistics import p99_ms
from gamed.rooms.ticker import CATCH_UP_STEPS


def test_the_time_that_a_tick_takes_does_not_stretch_the_period(rig):
    room, times = rig.open(bots=1), []

    def slow_tick():
        times.append(rig.clock.seconds())
        rig.clock.rightNow += 0.1

    room.logic.tick = slow_tick
    rig.advance(10)
    assert [time - times[0] for time in times] == pytest.approx(
        [n / 4 for n in range(40)], abs=1e-6
    )


def test_a_short_stall_is_caught_up_and_a_long_one_is_not(rig):
    room = rig.open(bots=1)
    rig.advance(1.1)
    rig.clock.advance(0.75)
    assert room.logic.ticks == 7
    rig.clock.advance(10)
    assert room.logic.ticks == 7 + CATCH_UP_STEPS
    rig.advance(1)
    assert room.logic.ticks == 11 + CATCH_UP_STEPS


def test_lateness_is_counted_from_when_a_tick_was_due(rig):
    rig.open(bots=1)
    rig.advance(1.1)
    assert p99_ms(rig.core.rooms.timings.lateness_of_last(60)) == 0
    rig.clock.advance(0.2)
    assert p99_ms(rig.core.rooms.timings.lateness_of_last(60)) == 50


def test_rooms_share_batches_that_are_spread_over_the_period(rig):
    for _ in range(7):
        rig.open(bots=1)
    times = sorted(call.getTime() for call in rig.timers())
    assert len(times) == 3
    assert min(times[1] - times[0], times[2] - times[1]) > 0.25 / 5
    rig.advance(0.26)
    assert sorted(rig.toy.batches) == [1, 3, 3]


def test_a_game_without_a_tick_has_no_timer(rig):
    rig.toy.tick_seconds = None
    rig.open(bots=1)
    assert rig.timers() == []


@pytest.mark.parametrize("start", [0.013, 77.7, 1234.567, 99_999.1])
def test_rounding_does_not_make_punctual_ticks_look_a_period_late(rig, start):
    rig.toy.tick_seconds = 0.05
    rig.clock.advance(start)
    rig.open(bots=1)
    rig.advance(2)
    assert p99_ms(rig.core.rooms.timings.lateness_of_last(1)) == 0
