import pytest

from gamed.testing import check_game, open_table
from protocols.refusal import Refusal
from turngame.game import TurngameGame
from turngame.messages import Again, Mark, Phase


def begin(**options):
    """A match that has just begun. Ann has the crosses, and moves first."""
    table = open_table(TurngameGame(), seed=1, **options)
    ann, bob = table.sit("Ann"), table.sit("Bob")
    table.advance(1)
    return table, ann, bob


def test_three_in_a_row_wins_and_another_match_can_follow():
    table, ann, bob = begin()
    for player, square in [(ann, 0), (bob, 3), (ann, 1), (bob, 4), (ann, 2)]:
        player.send(Mark(square))
    assert bob.view.line == [0, 1, 2]
    assert table.result.winner == "crosses"

    ann.send(Again())
    table.advance(1)
    assert bob.view.phase is Phase.PLAYING
    assert bob.view.board == [None] * 9


def test_a_move_out_of_turn_or_on_a_mark_is_refused():
    _, ann, bob = begin()
    ann.send(Mark(4))
    with pytest.raises(Refusal, match="not your turn"):
        ann.send(Mark(0))
    with pytest.raises(Refusal, match="not free"):
        bob.send(Mark(4))


def test_whoever_runs_out_of_time_loses():
    table, _, _ = begin(turn_seconds=5)
    table.advance(5)
    assert table.result.winner == "noughts"


def test_the_game_is_sound():
    """Bots play whole matches, with restarts in the middle, and the replays are checked."""
    check_game(TurngameGame())
