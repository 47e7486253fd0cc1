"""The measure of lost play."""

from unittest.mock import Mock

from bench.cluster.witness import Witness
from gamed.games.plaza.messages import Frame, Scene


def test_a_tick_that_two_crashes_undo_is_lost_from_when_it_was_played_again():
    witness, scene = Witness(), Mock(Scene)
    for now, tick in [(0, 21), (0.5, 22), (8, None), (9, 22), (9.5, 23), (17, None), (18, 22)]:
        witness.hear(Mock(Frame, tick=tick) if tick else scene, now)
    assert witness.lost == [9, 9.5]
