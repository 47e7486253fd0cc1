import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.games.endgame.rules.events import Died
from gamed.games.endgame.rules.terms import Cause, Key
from gamed.games.endgame.rules.vector import along_surface
from tests.gamed.games.endgame.sandbox import (
    BLU_A,
    RED_A,
    Sandbox,
    X,
    Y,
    Z,
    directions,
    plain,
    press,
    unit,
    vectors,
)

lightest_and_heaviest = pytest.mark.parametrize("mass", [5, 10])


def on_a_rock(mass=7.5, **options):
    box = Sandbox(fire_radius=240, **options)
    box.stand(RED_A, box.rock(mass=mass))
    return box


def escapes(box):
    """Whether the pilot leaves the asteroid's field, rather than coming back to it."""
    for _ in range(600):
        box.run()
        if box.ground() is not None or box.height() > 3:
            return box.ground() is None
    raise AssertionError("they neither left nor landed")


@lightest_and_heaviest
@pytest.mark.parametrize("speed", [30, 60, 90])
def test_one_shot_at_the_ground_lifts_and_gravity_brings_back(mass, speed):
    box = on_a_rock(mass)
    box.run(1, press(Key.SHOOT, -Y, speed))
    box.run(2)
    assert box.ground() is None
    assert not escapes(box)


@lightest_and_heaviest
@pytest.mark.parametrize("speed", [60, 90])
def test_a_burst_of_seven_gets_away(mass, speed):
    box = on_a_rock(mass, booleits=7)
    box.run(25, press(Key.SHOOT, -Y, speed))
    assert box.pilots[RED_A].booleits == 0
    assert escapes(box)


@lightest_and_heaviest
@pytest.mark.parametrize("aim", [Y, X, X - Y, -Y], ids=["up", "level", "low", "down"])
@pytest.mark.parametrize("keys", [Key.BOOST, Key.BOOST | Key.SHOOT])
def test_a_boost_gets_away_and_is_never_into_the_ground(mass, aim, keys):
    box = on_a_rock(mass)
    box.run(1, press(keys, aim))
    assert box.pilots[RED_A].vel @ Y > -0.3
    assert escapes(box)


def pitched(angle):
    return X * np.cos(angle) + Y * np.sin(angle)


@lightest_and_heaviest
@pytest.mark.parametrize("pitch", [-0.08, -0.4, -0.6, -np.pi / 2])
@pytest.mark.parametrize("speed", [30, 90])
def test_a_boost_gets_away_at_any_moment_after_a_shot(mass, pitch, speed):
    for wait in range(0, 60, 3):
        box = on_a_rock(mass)
        box.run(1, press(Key.SHOOT, pitched(pitch), speed))
        box.run(wait)
        box.run(1, press(Key.BOOST, pitched(pitch)))
        box.run(6)
        assert box.ground() is None
        assert np.linalg.norm(box.pilots[RED_A].vel) > 13


@pytest.mark.parametrize(("height", "vel"), [(18, 0 * X), (14.5, X * 8)], ids=["high", "fast"])
def test_in_true_flight_a_boost_follows_the_aim_even_at_the_ground(height, vel):
    box = Sandbox(gravity=0)
    box.rock()
    box.float(RED_A, Y * height, vel)
    box.run(1, press(Key.BOOST, -Y))
    assert box.pilots[RED_A].vel == pytest.approx(vel - Y * 14)


@pytest.mark.parametrize("pitch", [-0.08, -0.4])
def test_shots_over_the_horizon_do_not_trip_a_walker(pitch):
    box = on_a_rock()
    for _ in range(8):
        box.run(1, press(Key.RIGHT | Key.SHOOT, pitched(pitch), 90))
        assert (box.ground(), box.pilots[RED_A].pace @ Z > 5.5) == (0, True)


def test_a_standing_pilot_who_shoots_level_or_upwards_stays_and_pushes_the_asteroid():
    box = on_a_rock()
    box.run(1, press(Key.SHOOT, X + Y))
    assert box.ground() == 0
    assert box.rocks[0].vel == pytest.approx(unit(X + Y) * -60 * 0.03 / 8.5)


def test_a_boost_works_in_flight_and_takes_two_seconds_to_recharge():
    box = Sandbox()
    box.float(RED_A)
    box.run(40, press(Key.BOOST, Z))
    assert box.pilots[RED_A].vel == pytest.approx(14 * Z)
    box.run(1, press(Key.BOOST, X))
    assert box.pilots[RED_A].vel == pytest.approx(14 * (X + Z))


@pytest.mark.parametrize(("distance", "pull"), [(20, 80 * 7.5 / 400), (35.9, 0.4655), (36.1, 0)])
def test_gravity_reaches_three_radii_and_pulls_one_way(distance, pull):
    box = Sandbox()
    box.rock()
    box.float(RED_A, X * distance)
    box.run()
    assert box.pilots[RED_A].vel == pytest.approx(-X * pull / 20, abs=1e-4)
    assert not any(box.rocks[0].vel)


@pytest.mark.parametrize(
    ("keys", "way"),
    [
        (Key.FORWARD, -Z),
        (Key.BACK, Z),
        (Key.RIGHT, X),
        (Key.LEFT | Key.FORWARD, unit(-X - Z)),
        (Key.LEFT | Key.RIGHT, 0 * X),
    ],
)
def test_walking_goes_by_the_heading_at_one_speed(keys, way):
    box = on_a_rock()
    box.run(1, press(keys, Y - Z))
    assert box.pilots[RED_A].pace == pytest.approx(6 * way, abs=0.1)


def test_a_pilot_walks_all_the_way_round_a_drifting_asteroid():
    box, aim, lowest = Sandbox(), -Z, 1
    box.stand(RED_A, box.rock(vel=X))
    for _ in range(round(2 * np.pi * 13.5 / 6 * 20)):
        aim = np.array(along_surface(plain(aim), box.pilots[RED_A].up))
        box.run(1, press(Key.FORWARD, aim))
        lowest = min(lowest, box.pilots[RED_A].up @ Y)
        assert box.height() == pytest.approx(13.5 / 12)
    assert (lowest, box.pilots[RED_A].up @ Y) == pytest.approx((-1, 1), abs=1e-3)


@pytest.mark.parametrize(("asked", "speed"), [(0, 30), (45, 45), (255, 90)])
def test_a_booleit_has_the_chosen_speed_and_its_shooters_too(asked, speed):
    box = Sandbox()
    box.float(RED_A, vel=Y * 5)
    box.run(1, press(Key.SHOOT, X, asked))
    assert box.booleits[0].vel == pytest.approx(X * speed + Y * 5)


def test_five_shots_a_second_until_there_are_none():
    box, counts = Sandbox(), []
    box.float(RED_A)
    for _ in range(3):
        box.run(20, press(Key.SHOOT, X))
        counts.append(box.pilots[RED_A].booleits)
    assert counts == [5, 0, 0]


def test_gravity_bends_a_booleit():
    box = Sandbox()
    box.rock()
    box.float(RED_A, Y * 15 - X * 40)
    box.run(1, press(Key.SHOOT, X, 30))
    box.run(55)
    assert box.booleits[0].vel @ Y < -2


@given(directions, vectors(1), st.floats(20, 60), st.floats(0, 60), st.floats(0, 0.98))
def test_a_booleit_at_the_top_speed_cannot_tunnel(aim, askew, distance, closing, off_centre):
    box = Sandbox(fastest_booleit=120, fire_radius=240)
    aside = np.array(along_surface(plain(askew), plain(aim))) * 1.79 * off_centre
    box.float(RED_A, vel=aim * 30)
    box.float(BLU_A, aim * distance + aside, -aim * closing)
    box.run(1, press(Key.SHOOT, aim, 120))
    box.run(9)
    assert box.events == [Died(BLU_A, Cause.BOOLEIT, RED_A)]


@given(directions, vectors(1), st.floats(20, 40), st.floats(0, 0.99))
def test_nor_can_a_pilot_or_a_booleit_that_grazes_an_asteroid(aim, askew, distance, off_centre):
    box = Sandbox(gravity=0, fire_radius=240, booleit_mass=0)
    box.rock(
        aim * distance + np.array(along_surface(plain(askew), plain(aim))) * 12.29 * off_centre
    )
    box.float(RED_A, vel=aim * 120)
    box.run(1, press(Key.SHOOT, aim, 90))
    box.run(8)
    assert (box.ground(), box.booleits) == (0, [])


def test_a_booleit_stops_at_the_first_thing_in_its_way():
    box = Sandbox(gravity=0)
    box.float(RED_A, X * -15.2)
    box.rock(X * 13.2, mass=5)
    box.float(BLU_A, X * 0.4)
    box.run(1, press(Key.SHOOT, X, 90))
    box.run(4)
    assert (len(box.events), any(box.rocks[0].vel)) == (1, False)


@pytest.mark.parametrize(("lag", "made_up"), [(0, 0), (2, 2), (3, 3), (40, 3)])
def test_a_late_shot_is_where_it_would_have_been_up_to_150_ms(lag, made_up):
    box = Sandbox()
    box.float(RED_A, vel=Y * 4)
    box.run(1, press(Key.SHOOT, X, 60, lag))
    assert box.booleits[0].pos == pytest.approx(X * 3 * (1 + made_up) + Y * 0.2)


@pytest.mark.parametrize(("lag", "hits"), [(0, 0), (3, 1)])
def test_a_late_shot_hits_a_rival_who_has_moved_on_since(lag, hits):
    box = Sandbox()
    box.float(RED_A)
    box.float(BLU_A, X * 4 + Y * 2, Y * 20)
    box.run(1, press(Key.SHOOT, X, 90, lag))
    box.run(3)
    assert len(box.events) == hits


@pytest.mark.parametrize("lag", range(4))
@pytest.mark.parametrize("boosted", [0, 1], ids=["with a boost", "after a boost"])
def test_a_late_shot_does_not_start_inside_the_asteroid_just_left(lag, boosted):
    box = on_a_rock()
    box.float(BLU_A, Y * 60)
    box.run(boosted, press(Key.BOOST, Y))
    box.run(1, press(Key.BOOST | Key.SHOOT, Y, lag=lag))
    box.run(20)
    assert box.events == [Died(BLU_A, Cause.BOOLEIT, RED_A)]


def test_nor_inside_one_that_has_just_bounced():
    box = Sandbox(drift_speed=10)
    box.stand(RED_A, box.rock(X * 92.8, X * 10), X)
    box.run(3)
    assert box.rocks[0].vel == pytest.approx(X * -10)
    box.run(1, press(Key.SHOOT, X + Y, 30, lag=3))
    assert box.booleits


def test_a_walkers_late_shot_flies_where_a_timely_one_does():
    places = []
    for lag in (0, 3):
        box = on_a_rock(booleit_mass=0)
        box.run(5 + lag, press(Key.RIGHT, -Z))
        box.run(1, press(Key.RIGHT | Key.SHOOT, -Z, lag=lag))
        box.run(3 - lag)
        places.append(box.booleits[0].pos)
    assert places[1] == pytest.approx(places[0])


@pytest.mark.parametrize(("lag", "hits"), [(0, 0), (3, 1)])
def test_a_late_shot_hits_a_rival_who_has_only_just_boosted_away(lag, hits):
    box = Sandbox(boost_speed=30)
    box.float(RED_A)
    box.float(BLU_A, X * 4)
    box.run(2, press(), press(), press(Key.BOOST, Y))
    box.run(1, press(Key.SHOOT, X, 90, lag))
    assert len(box.events) == hits


@pytest.mark.parametrize(("lag", "stopped"), [(0, False), (3, True)])
def test_a_late_shot_is_stopped_by_an_asteroid_that_was_in_its_way(lag, stopped):
    box = Sandbox(gravity=0)
    box.float(RED_A, X * -7)
    box.rock(Y * 13, Y * 10)
    box.run(1, press(Key.SHOOT, X, 90, lag))
    box.run(3)
    assert bool(box.booleits) != stopped
