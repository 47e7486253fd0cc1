"""Sitting on furniture."""

import pytest

from gamed.games.plaza.rules.geometry import Tile
from protocols.refusal import Refusal
from tests.gamed.games.plaza.sandbox import Sandbox, item


@pytest.fixture
def park():
    """A bench on (4, 4) and (5, 4), which faces +y."""
    return Sandbox(item("bench", 4, 4, rotation=4))


def test_one_sits_down_from_the_front_and_faces_as_the_seat_does(park):
    ada = park.avatar(4, 1)
    park.go(ada, 4, 4)
    assert (ada.previous, ada.tile, ada.direction) == ((4, 5), (4, 4), 4)
    park.world.face(ada, Tile(0, 0))
    assert (ada.direction, park.world.floor.footing(ada.tile)) == (4, 2)


def test_no_walk_crosses_a_seat(park):
    ada = park.avatar(4, 3)
    park.walk(ada, 4, 5)
    assert not {(4, 4), (5, 4)} & set(park.track(ada, 4))
    assert ada.tile == (4, 5)


@pytest.mark.parametrize("rotation", [0, 4])
def test_a_row_of_benches_is_still_a_wall(rotation):
    maze = Sandbox(item("bench", 0, 2, rotation), item("bench", 2, 2, rotation), plan=["0000"] * 5)
    ada = maze.avatar(1, 0)
    for seat in [(1, 2), (2, 2)]:
        maze.go(ada, *seat)
        assert ada.tile == seat
        for beyond in [(1, 3), (2, 3), (3, 4)]:
            with pytest.raises(Refusal, match="no way"):
                maze.walk(ada, *beyond)
    maze.go(ada, 3, 0)
    assert ada.tile == (3, 0)


def test_a_seat_holds_one_and_nobody_can_keep_a_sitter_in(park):
    ada, bob = park.avatar(4, 5), park.avatar(4, 8)
    park.go(ada, 4, 4)
    park.go(bob, 4, 4)
    assert (ada.tile, bob.tile) == ((4, 4), (4, 5))
    park.go(ada, 4, 9)
    assert (ada.tile, ada.sat_from) == ((4, 9), None)


def test_a_sitter_whose_seat_is_taken_away_stands(park):
    ada = park.avatar(4, 5)
    park.go(ada, 4, 4)
    park.world.remove_item(park.at(4, 4))
    park.walk(ada, 4, 3)
    assert park.track(ada, 1) == [(4, 3)]


def test_a_ball_rebounds_from_a_seat(park):
    park.editor.place([ball := item("football", 4, 6)])
    park.kick(ball, 0)
    assert park.track(ball, 2) == [(4, 5), (4, 6)]
