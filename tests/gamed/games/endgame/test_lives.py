from math import dist

import numpy as np
import pytest

from gamed.games.endgame.rules.events import Died, Ended, Took
from gamed.games.endgame.rules.terms import Cause, Ending, Key, PickupKind
from tests.gamed.games.endgame.sandbox import (
    BLU_A,
    BLU_B,
    RED_A,
    RED_B,
    Sandbox,
    X,
    Y,
    Z,
    plain,
    press,
)

RED, BLU = 0, 1


def lives(box):
    return box.world.lives


@pytest.mark.parametrize(("victim", "left"), [(BLU_A, [5, 4]), (RED_B, [4, 5])])
def test_anyones_booleit_costs_the_team_a_life(victim, left):
    box = Sandbox()
    box.float(RED_A)
    box.float(victim, X * 10)
    box.run(10, press(Key.SHOOT, X))
    assert (box.events, lives(box)) == ([Died(victim, Cause.BOOLEIT, RED_A)], left)


@pytest.mark.parametrize(("ticks", "deaths"), [(8, 0), (9, 1)])
def test_a_booleit_is_harmless_to_its_shooter_for_half_a_second(ticks, deaths):
    box = Sandbox()
    box.float(RED_A)
    box.run(1, press(Key.SHOOT, X))
    box.run(ticks)
    box.pilots[RED_A].pos = plain(box.booleits[0].pos + X)
    box.run()
    assert len(box.events) == deaths


def test_two_causes_in_one_tick_cost_one_life():
    box = Sandbox()
    for pilot, pos in ((RED_A, X * 105), (RED_B, X * 107 + Y * 3), (BLU_A, X * 108.4)):
        box.float(pilot, pos, X * 3 * (pilot == BLU_A))
    box.run(1, press(Key.SHOOT, X, 90), press(Key.SHOOT, -Y, 90))
    assert (box.events[0].cause, lives(box)) == (Cause.BOOLEIT, [5, 4])


def test_the_fire_and_a_burning_asteroid_kill_even_through_a_shield():
    box = Sandbox()
    box.rock(burning=True)
    box.float(RED_A, X * 108, X * 5)
    box.float(BLU_A, Y * 16, Y * -5)
    box.pilots[RED_A].shielded_until = box.pilots[BLU_A].shielded_until = 100
    box.run(20)
    assert box.events == [Died(RED_A, Cause.FIRE), Died(BLU_A, Cause.BURNING)]


def test_a_rider_is_burnt_by_an_asteroid_that_comes_to_them_but_not_by_a_bounce_off_the_fire():
    box = Sandbox()
    box.stand(RED_A, box.rock(X * 90, X * 8), X)
    box.stand(BLU_A, box.rock(), Y)
    box.rock(Y * 30, Y * -3, burning=True)
    box.run(40)
    assert box.events == [Died(BLU_A, Cause.BURNING)]
    assert box.rocks[0].vel == pytest.approx(X * -2)


def test_a_rider_between_two_asteroids_is_not_left_inside_one():
    box = Sandbox()
    box.stand(RED_A, box.rock(), Y)
    box.rock(Y * 28 + X * 3, Y * -4)
    box.run(60)
    assert min(box.height(rock=0), box.height(rock=1)) >= 13.49 / 12


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("had", "has"), [(2, 10), (17, 17)])
def test_a_pilot_is_back_in_three_seconds_far_from_rivals_armed_and_shielded(seed, had, has):
    box = Sandbox(seed=seed + 1)
    for pos in (X * 70, X * 40, X * -20, X * -50 + Y * 30, X * -50 + Z * 30):
        box.rock(pos)
    box.rock(X * -80, burning=True)
    box.stand(BLU_A, 0)
    box.stand(BLU_B, 1)
    box.float(RED_A, Y * 109)
    box.pilots[RED_A].booleits = had
    box.run(60)
    assert not box.pilots[RED_A].here
    box.run()
    assert box.ground() in (2, 3, 4)
    assert (box.pilots[RED_A].booleits, box.pilots[RED_A].shielded_until) == (has, 61 + 60)


@pytest.mark.parametrize("seed", range(1, 25))
def test_nobody_comes_back_beside_a_burning_asteroid_that_touches_theirs(seed):
    box = Sandbox(seed=seed)
    box.rock(X * 50)
    for way in (Y, -Y, Z):
        box.rock(X * 45 + way * 23.5, burning=True)
    box.pilots[RED_A].back_at = 1
    box.run(2)
    assert (box.events, box.ground()) == ([], 0)


def test_a_late_shot_does_not_leave_from_where_its_shooter_died():
    box = Sandbox(respawn_seconds=0.05)
    box.rock(X * 50)
    box.float(RED_A, X * -109)
    box.run(2)
    box.run(1, press(Key.SHOOT, -X, 30, lag=3))
    assert dist(box.booleits[0].pos, box.pilots[RED_A].pos) < 7


def test_a_box_gives_five_booleits_to_the_first_to_touch_it_and_is_back_in_ten_seconds():
    box = Sandbox()
    box.pickup(1, X * 20)
    box.float(RED_A, X * 13, X * 40)
    box.float(BLU_A, X * 26, X * -40)
    box.run()
    assert box.events == [Took(BLU_A, PickupKind.BOX)]
    assert box.carried() == [10, 10, 15, 10]
    box.float(RED_A, Y * 100)
    box.float(BLU_A, Y * -100)
    box.run(199)
    assert not box.pickups[1].here
    box.run()
    assert box.pickups[1].here


def test_the_extra_life_is_taken_once():
    box = Sandbox()
    box.pickup(0, X)
    box.float(RED_A)
    box.run(300)
    assert (lives(box), box.pickups[0].here) == ([6, 5], False)


def test_a_pickup_bounces_off_an_asteroid():
    box = Sandbox()
    box.pickup(1, X * 15)
    box.rock(vel=X * 2)
    box.run(40)
    assert box.pickups[1].vel == pytest.approx(X * 4)


@pytest.mark.parametrize(
    ("burnt", "winner"), [([RED_A], BLU), ([BLU_A, BLU_B], RED), ([RED_A, RED_B, BLU_A], None)]
)
def test_a_team_with_no_lives_loses_and_both_in_one_tick_is_a_draw(burnt, winner):
    box = Sandbox(lives=1)
    for pilot in burnt:
        box.float(pilot, X * 109)
    box.run()
    assert box.events[-1] == Ended(winner, Ending.LIVES)
    assert min(lives(box)) == 0


def test_at_the_time_limit_more_lives_wins():
    box = Sandbox(seconds=1)
    box.world.lives = [2, 3]
    box.run(19)
    assert box.events == []
    box.run()
    assert box.events == [Ended(BLU, Ending.TIME)]


def test_on_a_tie_the_fire_closes_in_until_someone_loses_a_life():
    box = Sandbox(seconds=1)
    box.stand(RED_A, box.rock(), X)
    box.stand(BLU_A, box.rock(Y * 60), Y)
    while not box.events:
        box.run()
    assert box.events == [Died(BLU_A, Cause.FIRE), Ended(RED, Ending.OVERTIME)]
    assert box.world.fire == pytest.approx(75, abs=0.11)


def test_the_extra_life_goes_when_overtime_begins_and_the_boxes_stay():
    box = Sandbox(seconds=1)
    box.pickup(0, X * 20)
    box.pickup(1, X * -20)
    box.run(20)
    assert box.pickups[0].here
    box.float(RED_A, X * 20)
    box.run()
    assert (box.events, box.pickups[0].here, box.pickups[1].here) == ([], False, True)
    assert box.pickups[0].changed


def test_keys_count_only_after_the_countdown_but_a_pilot_may_look_about():
    box = Sandbox(countdown_seconds=1)
    box.float(RED_A)
    box.run(20, press(Key.BOOST | Key.SHOOT, X))
    assert (any(box.pilots[RED_A].vel), box.pilots[RED_A].aim) == (False, plain(X))
    box.run(1, press(Key.BOOST, X))
    assert np.linalg.norm(box.pilots[RED_A].vel) == pytest.approx(14)
