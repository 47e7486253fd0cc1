"""Who holds up the host after a match."""

import pytest

from gamed.games.fencing.game import Fencing
from gamed.games.fencing.messages import Phase, Point, Regroup, Waiting
from gamed.testing import open_table
from protocols.refusal import Refusal


def after_a_match():
    table = open_table(Fencing(), owner="Ada", bots=2, seconds=1)
    ada, bob = table.sit("Ada"), table.sit("Bob")
    table.play_out()
    return table, ada, bob


def test_a_refused_move_holds_nobody_up():
    _, ada, bob = after_a_match()
    with pytest.raises(Refusal):
        bob.send(Point(60_000, False))
    ada.send(Regroup())
    assert ada.view.phase is Phase.GATHERING


def test_someone_who_is_finishing_the_grid_is_waited_for_after_a_kill():
    table, ada, bob = after_a_match()
    bob.send(Point(bob.view.clues[0].start, False))
    table.restart()
    ada.send(Regroup())
    assert ada.last(Waiting).seats == [bob.seat.id]
