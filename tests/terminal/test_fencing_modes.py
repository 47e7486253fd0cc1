"""Fencing in the terminal with one team, and while the host waits."""

from gamed.games.fencing.messages import Regroup, Time, Times
from tests.gamed.games.fencing.sandbox import open_room, puzzle
from tests.terminal.sitter import Sitter


def test_a_grid_is_solved_together_against_a_clock_that_counts_up(rig, ada):
    ada.enter(open_room(rig, puzzle(["AB", "CD"]), mode="together"))
    assert "Solve it together" in ada.text
    assert "team" not in ada.text
    ada.press(" ")
    ada.wait(3 + 65.5)
    assert "1:05  2 of 4 squares" in ada.press("a", "b")
    assert "Solved in 1:05." in ada.press("tab", "c", "d")
    assert "Blue" not in ada.text


def test_the_daily_shows_its_times_and_offers_one_try(ada):
    ada.choose("Open a room", "Daily")
    assert "You have one try" in ada.wait(1)
    best = [Time(1, "Bea", 61_900), Time(2, "Ada", 75_000)]
    ada.session.visit.view.event_received(Times("2027-01-31", True, 5, best, best[1]))
    assert "You took 1:15, and rank 2 of 5." in ada.text
    assert "Best: 1. Bea 1:01, 2. Ada 1:15" in ada.text
    assert "start" not in ada.text


def test_the_host_waits_for_a_friend_until_they_agree(rig, ada):
    ada.enter(room := open_room(rig, seconds=10))
    bea = Sitter(rig, "Bea").enter(room)
    ada.press(" ")
    ada.wait(14)
    bea.press("?")
    ada.session.send(Regroup())
    assert "Waiting for Bea to finish the grid." in ada.wait(2)
    assert "Ctrl-N lets the host move on." in bea.text
    bea.press("ctrl n")
    assert "Press Space to start." in ada.wait(0.1)
