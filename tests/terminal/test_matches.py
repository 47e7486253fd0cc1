"""How a match begins and ends, at a terminal."""

import pytest

from protocols import lobby
from tests.gamed.games.fencing.generator.grids import stock_up


@pytest.fixture
def bob(rig, ada):
    """Ada has challenged Bob, and their rated match has just begun."""
    stock_up(rig.settings.data, 9)
    bob = rig.guest("Bob")
    ada.wait(1)
    ada.press("4")
    ada.choose("Bob", "one on one", "Fencing")
    bob.do(lobby.Answer(bob.last(lobby.Situation).requests[0].id, True))
    assert "(rated)" in ada.wait(4)
    return bob


def test_the_queue_is_counted_and_a_ready_check_can_be_declined(rig, ada):
    ada.choose("Quick play")
    assert "1 of 2" in ada.wait(3)
    rig.guest("Bob").do(lobby.Queue("fencing"))
    ada.wait(1)
    ada.press("esc")
    ada.choose("Not now")
    assert "Esc:" not in ada.wait(1)
    assert ada.session.visit is None


def test_aborting(ada, bob):
    ada.press("esc")
    assert "Leave, and abort the match" in ada.choose("Leave the room")
    ada.press("esc", "esc")
    ada.choose("Abort", "with no winner")
    ada.wait(1)
    assert ada.rig.stored()[0].aborted


def test_an_abort_that_runs_out_does_not_become_a_resignation(ada, bob):
    ada.press("esc")
    ada.choose("Abort")
    ada.press("down")
    ada.wait(30)
    assert "(rated)" in ada.press("enter", "esc")
    ada.choose("Resign", "and lose")
    assert "Ada resigned." in ada.wait(1)


def test_a_rival_who_has_left_is_no_loss(rig, ada, bob):
    ada.wait(30)
    bob.cut()
    assert "Your rival has left. The win is yours in 0:2" in ada.wait(5)
    assert "You can claim the win" in ada.wait(31)
    ada.press("esc")
    assert "Leave, and take the win" in ada.choose("Leave the room")
    ada.press("esc", "esc")
    ada.choose("Claim the win")
    ada.wait(1)
    assert [row.name for row in rig.stored()[0].scores if row.walked_out] == ["Bob"]
