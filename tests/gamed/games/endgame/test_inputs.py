"""Inputs that are late, repeated or missing."""

from random import Random
from unittest.mock import Mock

import numpy as np
import pytest

from gamed.games.endgame.helm import Helm
from gamed.games.endgame.load import Gunslinger
from gamed.games.endgame.messages import Arena, Frame, Steer
from gamed.games.endgame.rules.terms import Key
from gamed.load import Meter
from protocols.inputs import Inputs
from protocols.vocabulary import encode, fixed_size
from tests.gamed.games.endgame.sandbox import X, Y, Z, press
from tests.gamed.games.endgame.test_room import TICK, four, steer
from tests.rig import state_of


def helm_with(steers):
    """They go by stamp, and all come just before tick 100."""
    inputs = Inputs(Steer.type, fixed_size(Steer))
    for tick, controls in steers.items():
        inputs.add(encode(Steer(tick, controls.keys, *map(int, controls.aim), controls.speed)))
    return Helm(inputs)


def parts(*controls):
    return [(one.keys, one.aim, one.speed, one.lag) for one in controls]


def test_a_late_click_keeps_its_own_aim_speed_and_lag():
    helm = helm_with({97: press(Key.SHOOT, -X, 90), 98: press(0, Y), 100: press(Key.LEFT, Z)})
    expected = press(Key.SHOOT, -X, 90, lag=3), press(Key.LEFT, Z)
    assert parts(helm.at(100), helm.at(101)) == parts(*expected)


def test_a_late_shot_and_a_late_boost_each_keep_their_aim():
    helm = helm_with({98: press(Key.SHOOT, X), 99: press(Key.BOOST, Y), 100: press(0, Z)})
    expected = press(Key.SHOOT, X, lag=2), press(Key.BOOST, Y, lag=2), press(0, Z)
    assert parts(*map(helm.at, (100, 101, 102))) == parts(*expected)


def test_a_held_trigger_leaves_no_backlog_after_a_stall():
    helm = helm_with({tick: press(Key.SHOOT, X) for tick in range(92, 102)})
    assert [helm.at(tick).lag for tick in (100, 101)] == [8, 0]


@pytest.mark.parametrize(("stamp", "keys"), [(1, 0), (89, 0), (90, Key.BOOST)])
def test_an_input_over_half_a_second_late_is_only_acknowledged(stamp, keys):
    helm = helm_with({stamp: press(Key.BOOST, X)})
    assert (helm.at(100).keys, helm.newest) == (keys, stamp)


@pytest.mark.parametrize("stamp", [121, 2**31 + 100, 2**32 - 1])
def test_an_input_over_a_second_early_is_dropped(stamp):
    helm = helm_with({stamp: press(Key.BOOST, X)})
    assert (helm.at(100).keys, helm.newest) == (0, 0)


def test_one_click_is_one_shot_through_silence_and_repeats(rig):
    _, ada = four(rig)
    click = steer(ada, Key.SHOOT)
    for _ in range(5):
        rig.advance(5 * TICK)
        ada.send(click)
    assert ada.last(Frame).pilots[0].booleits == 9


@pytest.mark.parametrize(("late", "flown"), [(0, 3), (2, 9), (8, 12)])
def test_a_room_makes_up_for_a_late_shot(rig, late, flown):
    room, ada = four(rig)
    steer(ada, Key.SHOOT, ahead=1 - late)
    rig.advance(TICK)
    state = state_of(room)
    (booleit,) = state["environment"]["booleits"]
    offset = [booleit["pos"][axis] - state["redA"]["pos"][axis] for axis in "xyz"]
    assert np.linalg.norm(offset) == pytest.approx(flown, abs=0.2)


def test_a_load_player_never_sends_a_tick_twice_nor_runs_away_from_a_slow_server(rig):
    _, ada = four(rig)
    client = Mock()
    player = Gunslinger(client, ada.seat, Meter(rig.clock), Random(1))
    player.event_received(ada.last(Arena))
    for _ in range(5):
        player.event_received(frame := ada.last(Frame))
        rig.advance(1)
        stamps = [call.args[0].tick for call in client.send.call_args_list]
        assert stamps == sorted(set(stamps))
        assert frame.tick < stamps[-1] < frame.tick + 5
