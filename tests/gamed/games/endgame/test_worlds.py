"""What holds of whole worlds, under random inputs."""

import json
from random import Random

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from bench.endgame_balance import play
from gamed.games.endgame import projection
from gamed.games.endgame.frames import encoded_frames, frames
from gamed.games.endgame.rules.genesis import draw_mass
from gamed.games.endgame.rules.geometry import length
from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import Level
from gamed.games.endgame.rules.world import World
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
    for bodies in (world.rocks, world.pickups, world.booleits, world.pilots):
        assert np.isfinite([bodies.pos, bodies.vel]).all()
        assert (length(bodies.pos) <= world.fire[:, None] + 1e-6)[bodies.here].all()
    fitting = np.minimum(world.rocks.radius, world.fire[:, None])
    assert (length(world.rocks.pos) + fitting <= world.fire[:, None] + 1e-6).all()


def test_masses_are_normal_and_drawn_again_outside_their_limits():
    chance = np.random.default_rng(1)
    drawn = np.array([draw_mass(chance) for _ in range(5000)])
    assert (drawn.mean(), drawn.std()) == pytest.approx((7.5, 1.08), abs=0.04)
    assert 5 <= drawn.min() < drawn.max() <= 10
    assert np.isin(drawn, [5, 10]).sum() < 5  # Clipping would pile 180 there.


@given(st.integers(1, 2**32 - 1))
def test_a_new_world_is_as_the_rules_say(seed):
    world = EndgameOptions().world(seed)
    rocks, here = world.rocks, world.rocks.here
    assert (here.sum(), rocks.burning.sum(), world.lives.tolist()) == (12, 1, [[5, 5]])
    assert rocks.radius[here] == pytest.approx(12 * (rocks.mass[here] / 7.5) ** (1 / 3), abs=1e-3)
    assert world.pickups.kind[world.pickups.here].tolist() == [1, 0, 0, 0, 0]
    assert len(set(world.pilots.ground[0])) == 4
    assert not rocks.burning[0, world.pilots.ground[0]].any()
    check_sound(world)


def test_no_body_is_ever_outside_the_fire_even_as_it_closes():
    options = BUSY.model_copy(update={"seconds": 15, "closing_speed": 4})
    batch = World.zeros(6).copy_from([options.world(seed) for seed in range(1, 7)])
    for controls in zip(*(inputs(seed, 700) for seed in range(6)), strict=True):
        step(batch, [one for room in controls for one in room])
        check_sound(batch)
    assert not batch.fire.any()


@settings(max_examples=25)
@given(st.fixed_dictionaries({}, optional=EXTREMES), st.integers(1, 99))
def test_any_options_and_any_inputs_give_a_sound_world_that_can_be_sent(values, seed):
    fitting = {"booleit_speed": 60, "slowest_booleit": 10, "fastest_booleit": 120, "burning": 0}
    try:
        options = EndgameOptions(**values | fitting | {"countdown_seconds": 0})
    except ValidationError:
        reject()
    world = options.world(seed)
    worst = [Controls(255, -32_768, -32_768, 32_767, 255, 10**6), Controls(255), Controls(49, 0, 1)]
    for controls in inputs(seed, 40):
        step(world, [*worst, controls[0]])
        check_sound(world)
        assert encoded_frames(world, [0] * 4) == [encode(*frames(world, [0] * 4))]
    assert projection.laws(world, options.booleit_speed).gravity_milli == options.gravity * 1000


@settings(max_examples=3)
@given(st.lists(st.integers(1, 2**32 - 1), min_size=3, max_size=3, unique=True))
def test_a_room_gives_the_same_result_alone_as_in_a_batch(seeds):
    kinds = [BUSY, BUSY.model_copy(update={"asteroids": 6, "gravity": 200}), EndgameOptions()]
    alone = [options.world(seed) for options, seed in zip(kinds, seeds, strict=True)]
    batch, deaths = World.zeros(len(alone)).copy_from(alone), 0
    for controls in zip(*(inputs(seed, 250) for seed in seeds), strict=True):
        together = step(batch, [one for room in controls for one in room])
        for room, world in enumerate(alone):
            events = [vars(event) | {"room": room} for event in step(world, controls[room])]
            assert events == [vars(event) for event in together if event.room == room]
        deaths += len(together)
    assert deaths
    assert World.zeros(len(alone)).copy_from(alone).dump() == batch.dump()


def test_a_seed_and_the_inputs_determine_a_match_across_a_dump():
    def played(seed, dump_at):
        world = BUSY.world(seed)
        for tick, controls in enumerate(inputs(1, 200)):
            if tick == dump_at:
                dumped, world = json.dumps(world.dump()), World.zeros()
                world.load(json.loads(dumped))
            step(world, controls)
        return world.dump()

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
