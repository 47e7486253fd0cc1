import json

import numpy as np
import pytest

from gamed.games.endgame.messages import Frame
from tests.gamed.games.endgame import motion
from tests.gamed.games.endgame.link import Link, node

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
