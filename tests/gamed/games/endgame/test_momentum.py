"""Gravity pulls one way, so these switch it off to see the contacts alone."""

from contextlib import contextmanager

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.games.endgame.rules.terms import Key
from tests.gamed.games.endgame.sandbox import (
    BLU_A,
    RED_A,
    RED_B,
    Sandbox,
    Y,
    directions,
    masses,
    press,
    vectors,
)

speeds = st.integers(30, 90)


@contextmanager
def conserving(box):
    before = box.momentum()
    yield
    assert box.momentum() == pytest.approx(before, abs=1e-9)


@given(masses, vectors(3), directions, st.floats(5, 40), st.booleans())
def test_landing(mass, drift, side, speed, with_a_rider):
    box = Sandbox(gravity=0)
    rock = box.rock(vel=drift, mass=mass)
    box.float(RED_A, side * 16, drift - side * speed)
    if with_a_rider:
        box.stand(RED_B, rock, -side)
    with conserving(box):
        box.run(20)
    assert box.ground() == rock
    assert box.pilots[RED_A].vel == pytest.approx(drift - side * speed / (mass + 1 + with_a_rider))


@given(masses, vectors(3), directions, directions, st.booleans())
def test_launching(mass, drift, up, aim, together):
    box = Sandbox(gravity=0)
    rock = box.rock(vel=drift, mass=mass)
    box.stand(RED_A, rock, up)
    box.stand(RED_B, rock, -up)
    with conserving(box):
        box.run(1, press(Key.BOOST, aim), press(Key.BOOST * together, -up))
    assert np.linalg.norm(box.pilots[RED_B].vel - drift) > 1.2
    assert together or np.linalg.norm(box.pilots[RED_A].vel - drift) == pytest.approx(14)


@given(masses, vectors(3), directions, directions, speeds, st.booleans(), st.integers(0, 3))
def test_shooting(mass, drift, up, aim, speed, boosting, lag):
    box = Sandbox(gravity=0)
    box.stand(RED_A, box.rock(vel=drift, mass=mass), up)
    box.float(RED_B, up * -40, drift)
    with conserving(box):
        box.run(1, press(Key.SHOOT | Key.BOOST * boosting, aim, speed, lag), press(Key.SHOOT, aim))
        box.run(3)
    assert box.carried() == [9, 9, 10, 10]


@given(masses, vectors(3), directions, speeds, st.integers(0, 8))
def test_a_boost_from_a_hop_has_its_whole_thrust_and_no_more(mass, drift, aim, speed, wait):
    box = Sandbox(gravity=0)
    box.stand(RED_A, box.rock(vel=drift, mass=mass))
    with conserving(box):
        box.run(1, press(Key.SHOOT, -Y, speed))
        box.run(wait)
    before = box.momentum()
    box.run(1, press(Key.BOOST, aim))
    assert np.linalg.norm(box.momentum() - before) == pytest.approx(14)


@given(masses, directions, speeds, st.sampled_from(["rock", "flying", "standing"]), st.booleans())
def test_hits(mass, side, speed, target, shielded):
    box = Sandbox(gravity=0)
    box.float(RED_A, side * 25)
    if target == "flying":
        box.float(BLU_A)
    elif box.rock(mass=mass) == 0 and target == "standing":
        box.stand(BLU_A, 0, side)
    box.pilots[BLU_A].shielded_until = 99 * shielded
    with conserving(box):
        box.run(1, press(Key.SHOOT, -side, speed))
        box.run(18)
    assert not box.booleits
    assert len(box.events) == (target != "rock" and not shielded)


@given(masses, masses, directions, vectors(1), st.floats(4, 12), st.booleans())
def test_asteroid_collisions_are_elastic_too(mass, other, side, sideways, speed, with_a_rider):
    box = Sandbox(gravity=0)
    box.rock(side * 13.5, sideways - side * speed, mass)
    box.rock(side * -13.5, mass=other)
    if with_a_rider:
        box.stand(RED_A, 1, -side)
    weights = np.array([mass, other + with_a_rider])

    def energy():
        return weights @ [np.dot(rock.vel, rock.vel) for rock in box.rocks]

    before = energy()
    with conserving(box):
        box.run(50)
    assert any(box.rocks[1].vel)
    assert energy() == pytest.approx(before)
