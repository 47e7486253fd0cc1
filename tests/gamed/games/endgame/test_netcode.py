import json
from dataclasses import replace

import numpy as np
import pytest

from gamed.games.endgame.helm import EARLY_TICKS
from gamed.games.endgame.messages import POSITION_SCALE, VOCABULARY, Frame
from gamed.games.endgame.rules.terms import Key
from protocols.vocabulary import encode
from tests.gamed.games.endgame import motion
from tests.gamed.games.endgame.link import Link, node
from tests.gamed.handover import let_go, take_up

VECTORS = json.loads(motion.PATH.read_text())
HALF_A_RADIUS = 0.75


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with node(tmp_path_factory.mktemp("node")) as ask:
        yield ask


@pytest.mark.parametrize("name", motion.KINDS)
def test_python_and_typescript_give_the_shared_vectors(ask, name):
    vector = VECTORS[name]
    browser = ask("follow", **vector, ticks=motion.TICKS, every=motion.CHECK_TICKS)
    for checks in (motion.follow(vector)[0], browser):
        assert checks == [pytest.approx(check, abs=1e-4) for check in vector["positions"]]


def corrections(link, since=0):
    """Those of the frames in which the player's death or return is not the news."""
    unforeseen = {tick + later for tick in link.hit_at for later in (0, 60)}
    return [
        size for tick, size in link.corrections.items() if tick > since and tick not in unforeseen
    ]


def test_at_100_ms_with_jitter_the_correction_is_under_half_a_radius(rig, ask):
    link = Link(rig, ask)
    link.run(60)
    mine = [frame.pilots[0] for frame in link.player.all(Frame)]
    assert sum(me.boost_wait == 40 for me in mine) >= 5
    assert min(sum(me.ground == 255 for me in mine), sum(me.ground != 255 for me in mine)) > 150
    assert 0 < np.percentile(corrections(link, since=60), 99) < HALF_A_RADIUS
    assert np.mean([0 <= me.ack <= 2 for me in mine[60:]]) > 0.97


def test_a_correction_is_shown_gradually(ask):
    arena = VOCABULARY.decode_event(bytes.fromhex(VECTORS["usual"]["arena"]))
    me, *others = arena.frame.pilots
    start = replace(arena.frame, rocks=[])
    idle = {"keys": 0, "aim": {"x": 1, "y": 0, "z": 0}, "speed": 60}

    def shown(error, ms):
        """In empty space, where a frame at 50 ms has the pilot that far off course."""
        moved = replace(me, x=me.x + error * POSITION_SCALE)
        moments = [
            {"ms": 0, "hex": encode(replace(arena, frame=start, rocks=[])).hex()},
            {"ms": 40, "controls": idle},
            {"ms": 50, "hex": encode(replace(start, tick=1, pilots=[moved, *others])).hex()},
            {"ms": ms, "controls": idle},
        ]
        return ask("live", moments=moments)["shown"]["pos"][0]

    made_up = [shown(4, ms) - shown(0, ms) for ms in (50, 130, 600)]
    assert made_up == pytest.approx([0, 2, 4], abs=0.1)


def test_a_held_trigger_fires_steadily_through_jitter(rig, ask):
    link = Link(rig, ask)
    link.controls["keys"] = int(Key.SHOOT)
    link.room.logic._world.pilots[0].shielded_until = 9999
    link.run(9, steady=True)
    shots = [frame.tick for frame in link.player.all(Frame)[-80:] if frame.pilots[0].shot_wait == 4]
    assert len(shots) == 20


def test_on_a_slow_link_the_client_runs_further_ahead(rig, ask):
    link = Link(rig, ask, round_trip_ms=400)
    link.run(10)
    assert min(frame.pilots[0].ack for frame in link.player.all(Frame)[-40:]) >= 0


@pytest.mark.parametrize("trouble", ["stalled", "hidden", "skipped", "paused"])
def test_it_recovers_by_itself(rig, ask, trouble):
    link = Link(rig, ask)
    link.run(5)
    if trouble == "skipped":
        link.player.producer.pauseProducing()
        link.run(3)
        link.player.producer.resumeProducing()
    elif trouble == "paused":
        rig.clock.advance(3)  # The server catches up four ticks, and drops the rest.
    else:
        link.run(3, **{trouble: True})
    link.run(4)
    frames = link.player.all(Frame)
    assert {frame.pilots[0].ack for frame in frames[-20:]} <= {0, 1, 2}
    assert 0 < link.shown["tick"] - frames[-1].tick < 4
    assert np.median(corrections(link, since=frames[-20].tick)) < 0.05


@pytest.mark.parametrize("seconds", [0, 0.2, 0.5])
def test_every_input_counts_across_a_move(rig, ask, seconds):
    link = Link(rig, ask)
    link.run(3)
    first = len(link.stamps)
    parked = let_go(rig, link.room)
    link.run(seconds, stalled=True)  # As a route holds what comes meanwhile.
    link.room = take_up(rig, parked)
    link.run(2)
    stamps, frames = link.stamps[first:], link.player.all(Frame)
    assert stamps == list(range(stamps[0], stamps[-1] + 1))
    assert min(frame.pilots[0].ack for frame in frames[-25:]) >= 0
    assert max(frame.pilots[0].ack for frame in frames) < EARLY_TICKS
    assert np.median(corrections(link, since=frames[-40].tick)) < 0.05
