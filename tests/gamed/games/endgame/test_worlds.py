"""What holds of whole worlds, under random inputs."""

import json
from math import cbrt, isfinite
from random import Random

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from pydantic_core import to_json

from bench.endgame_balance import play
from gamed.games.endgame import projection
from gamed.games.endgame.frames import frame
from gamed.games.endgame.helm import Helm
from gamed.games.endgame.messages import VOCABULARY
from gamed.games.endgame.rules import stored
from gamed.games.endgame.rules.events import Ended
from gamed.games.endgame.rules.genesis import draw_mass
from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import Level, PickupKind
from gamed.games.endgame.rules.vector import length
from gamed.games.endgame.settings import EndgameOptions
from protocols.vocabulary import encode
from tests.gamed.games.endgame.sandbox import random_controls

BUSY = EndgameOptions(countdown_seconds=0, booleits=500, lives=99, fire_radius=72)
EXTREMES = {
    name: st.sampled_from([field["minimum"], field["maximum"]])
    for name, field in EndgameOptions.model_json_schema()["properties"].items()
    if "minimum" in field
}


def inputs(seed, ticks):
    random, held = Random(seed), [Controls()] * 4
    for _ in range(ticks):
        held = [random_controls(random) if random.random() < 0.1 else old for old in held]
        yield held


def check_sound(world):
    for body in (*world.rocks, *world.pickups, *world.booleits, *world.pilots):
        assert all(map(isfinite, (*body.pos, *body.vel)))
        assert not body.here or length(body.pos) <= world.fire + 1e-6
    for rock in world.rocks:
        assert length(rock.pos) + min(rock.radius, world.fire) <= world.fire + 1e-6


def test_masses_are_normal_and_drawn_again_outside_their_limits():
    chance = Random(1)
    drawn = np.array([draw_mass(chance) for _ in range(5000)])
    assert (drawn.mean(), drawn.std()) == pytest.approx((7.5, 1.08), abs=0.04)
    assert 5 <= drawn.min() < drawn.max() <= 10
    assert np.isin(drawn, [5, 10]).sum() < 5  # Clipping would pile 180 there.


@given(st.integers(1, 2**32 - 1))
def test_a_new_world_is_as_the_rules_say(seed):
    world = EndgameOptions().world(seed)
    rocks, grounds = world.rocks, {pilot.ground for pilot in world.pilots}
    assert (len(rocks), sum(rock.burning for rock in rocks), world.lives) == (12, 1, [5, 5])
    assert all(rock.radius == pytest.approx(12 * cbrt(rock.mass / 7.5), abs=1e-3) for rock in rocks)
    assert [pickup.kind for pickup in world.pickups] == [PickupKind.LIFE, *[PickupKind.BOX] * 4]
    assert [rocks[ground].burning for ground in grounds] == [False] * 4
    check_sound(world)


@pytest.mark.parametrize("seed", range(1, 7))
def test_no_body_is_ever_outside_the_fire_even_as_it_closes(seed):
    world = BUSY.model_copy(update={"seconds": 15, "closing_speed": 4}).world(seed)
    for controls in inputs(seed, 700):
        step(world, controls)
        check_sound(world)
    assert not world.fire


@settings(max_examples=25)
@given(st.fixed_dictionaries({}, optional=EXTREMES), st.integers(1, 99))
def test_any_options_and_any_inputs_give_a_sound_world_that_can_be_sent(values, seed):
    fitting = {"booleit_speed": 60, "slowest_booleit": 10, "fastest_booleit": 120, "burning": 0}
    try:
        options = EndgameOptions(**values | fitting | {"countdown_seconds": 0})
    except ValidationError:
        reject()
    world = options.world(seed)
    worst = [
        Controls(255, (-32_768, -32_768, 32_767), 255, 10**6),
        Controls(255),
        Controls(49, (0, 1, 0)),
    ]
    for controls in inputs(seed, 40):
        if any(isinstance(event, Ended) for event in step(world, [*worst, controls[0]])):
            break
        check_sound(world)
        sent = VOCABULARY.decode_event(payload := frame(world, [Helm(None)] * 4))
        assert (encode(sent), sent.tick, sent.fire) == (
            payload,
            world.tick,
            round(world.fire * 128),
        )
    assert projection.laws(world, options.booleit_speed).gravity_milli == options.gravity * 1000


def test_a_seed_and_the_inputs_determine_a_match_across_a_dump():
    def played(seed, dump_at):
        world = BUSY.world(seed)
        for tick, controls in enumerate(inputs(1, 200)):
            if tick == dump_at:
                world = stored.load(json.loads(to_json(stored.dump(world))))
            step(world, controls)
        return stored.dump(world)

    assert played(5, None) == played(5, 120) != played(6, None)


def test_five_bot_matches_last_minutes_and_are_decided_by_booleits():
    found = play(range(1, 6), EndgameOptions())
    assert 120 <= np.median(found.seconds) <= 360
    assert found.causes["booleit"] > 0.8 * found.causes.total()
    assert found.causes["fire"] < 0.1 * found.causes.total()
    assert found.pickups["box"] > 10
    assert found.winners.keys() >= {"red", "blu"}


def test_hard_bots_beat_easy_ones():
    found = play(range(1, 7), EndgameOptions(lives=3), [Level.EASY, Level.HARD])
    assert found.winners["blu"] >= 5
