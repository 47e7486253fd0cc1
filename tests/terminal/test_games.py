import pytest

from gamed.games.endgame.messages import LifeLost
from gamed.games.endgame.rules.terms import Cause
from gamed.games.fencing.rules.terms import VEIL
from gamed.games.fencing.terminal.pen import Pen
from gamed.games.plaza.messages import Walk
from gamed.games.plaza.rules.furniture import KINDS, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.terminal.symbols import symbol_of
from gamed.games.plaza.workshop_messages import Paint, Place
from gamed.terminal.drawing import width_of
from protocols.building import Build, Entry
from protocols.messages import Entered
from tests.gamed.games.fencing.sandbox import FIELD, open_room, puzzle

SIZES = [(1, 1), (39, 24), (40, 10), (61, 13), (200, 60), (80, 24)]


def fence(rig, ada, rows=FIELD, **options):
    ada.enter(open_room(rig, puzzle(rows), level="easy", **options)).press(" ")
    assert "Starting in" in ada.text
    ada.wait(3)


def resize(ada):
    """Reading the text checks that every line has the width of the screen."""
    for ada.size in SIZES:
        ada.press("f1", "down")
        ada.press("esc", "enter", "x")
        ada.press("esc")


def where(ada):
    pose = ada.session.visit.view._pose
    return pose.x, pose.y


@pytest.mark.parametrize("typed", ["fghijkl", "ghijkl"])
def test_a_word_is_typed_whole_or_by_its_missing_letters(rig, ada, typed):
    fence(rig, ada)
    assert " F  G  H  I  J  K  L " in ada.press("?", *typed)
    assert "Reveals: 2" in ada.text
    assert "Reveals: 3" in ada.wait(31)


@pytest.mark.parametrize("typed", ["fghijkl", "ghijkl"])
def test_a_hidden_letter_is_typed_over_or_skipped(rig, ada, typed):
    fence(rig, ada)
    ada.press("?")
    letters = ada.session.visit.view._sheet.letters
    letters.update(dict.fromkeys(letters, VEIL))
    ada.press("tab", "shift tab", *typed)
    ada.wait(1.5)  # Until a pause, the shorter could be the start of the whole word.
    assert " •  G  H  I  J  K  L " in ada.wait(0)
    assert ada.session.visit.view._sheet.members_of(0)[0].misses == 0


def test_the_cursor_skips_claimed_squares_unless_it_is_told_not_to(rig, ada, monkeypatch):
    monkeypatch.setattr(Pen, "skips", True)
    fence(rig, ada, ["AAB"] * 12, nearest_squares=1)
    assert " A ?A " in ada.press("?", "a")
    assert "Going over claimed squares?" in ada.wait(1)
    assert " A  A " in ada.press("=")
    assert "now visits claimed" in ada.press("ctrl k")
    assert " A  A  B " in ada.press(*"aab")


def test_a_miss_cools_and_a_note_waits_for_its_check(rig, ada):
    fence(rig, ada, autocheck="false")
    assert "?F ?X" in ada.press("f", "x")
    assert " F ✗X" in ada.press("=", "left")
    assert "Cooling: 10 s" in ada.text
    ada.wait(10)
    assert "✗X" not in ada.press("delete")


def test_teams_are_chosen_and_a_match_follows_another(rig, ada):
    ada.enter(open_room(rig, seconds=10))
    assert "top right, your team" in ada.press("2")
    ada.press(" ")
    assert "the time is up" in ada.wait(14)
    resize(ada)
    assert "Starting in" in ada.press("ctrl n")


def test_a_big_grid_of_wide_letters_scrolls(rig, ada):
    fence(rig, ada, ["世" * 30] * 30)
    assert "more ↑→" in ada.press("世")
    assert "世" in ada.text
    assert "more ←↑ " in ada.press("end")
    resize(ada)


def test_taps_add_up_and_a_held_key_does_not_run_away(rig, ada):
    ada.enter(rig.standing("freeze"))
    for _ in range(3):
        ada.press("right")
        ada.wait(0.1)
    ada.wait(2)
    assert where(ada) == (3, 14)
    ada.press(*["right"] * 8)
    ada.wait(3)
    assert where(ada) == (4, 14)


def test_a_kick_is_offered_beside_the_ball(rig, ada):
    bob = rig.guest("Bob", room := rig.standing("stadium"))
    assert "Bo Bob" in ada.enter(room).text
    (ball,) = ada.session.visit.view._room.balls.values()
    ada.session.send(Walk(ball.tile.x - 1, ball.tile.y))
    assert "Space kick" in ada.wait(10)
    ada.press(" ")
    assert "@ ●" not in ada.wait(1)
    bob.cut()
    resize(ada)


def test_freeze_is_played_to_its_result(rig, ada):
    ada.enter(rig.open("plaza", room="freeze", seconds="5"))
    assert "Walk into a gate" in ada.text
    ada.session.send(Walk(2, 11))
    assert "Press T to start." in ada.wait(3)
    ada.press("t")
    assert "@▲ Ada" in ada.wait(0.5)
    assert "♥♥♥ o" in ada.text
    ada.press(" ")
    assert "!! about to burst" in ada.wait(1)
    assert "><" in ada.wait(1.6)
    assert "Nobody wins. Ada 0" in ada.wait(3)


def test_a_key_dances_and_a_step_onto_a_bench_sits(rig, ada):
    ada.enter(rig.open("plaza", room="stadium"))
    ada.session.send(Walk(2, 15))
    ada.wait(3)
    ada.press("8")
    assert "dances" in ada.wait(0.5)
    ada.press("down")
    assert "sits" in ada.wait(0.5)
    assert "dances" not in ada.text


@pytest.mark.parametrize("layout", ["tag", "banzai", "race"])
def test_bots_can_be_watched(rig, ada, layout):
    ada.enter(rig.open("plaza", 4, room=layout), spectate=True)
    for _ in range(3):
        ada.press("left")
        assert "Pixel (bot)" in ada.wait(5)


def test_a_builder_is_seen_at_work(rig, ada):
    bob = rig.guest("Bob")
    bob.do(Build("plaza", "Den", Entry.EVERYONE, []))
    ada.enter(rig.directory.rooms[bob.last(Entered).room])
    assert bob.do(Paint(0, 5, 50, 30, "0"), Place("switch", 3, 6, 3, 6, 0)) == ""
    assert "o/ switch" in ada.wait(0)
    assert "↓→" in ada.text


def test_every_kind_of_furniture_has_a_symbol():
    for kind in KINDS:
        for state in (0, 3, 5):
            symbol = symbol_of(Item(1, kind, Tile(0, 0), state=state))
            assert width_of(symbol.text) == 2
            assert symbol.text != "░░", kind


def test_endgame_is_a_scoreboard(rig, ada):
    rig.open("endgame", 4)
    ada.wait(0.5)
    ada.press("2")
    assert "Join" not in ada.choose("Endgame")
    assert "▲ Red  Lives:" in ada.choose("Watch")
    ada.session.visit.hear(LifeLost(0, Cause.BOOLEIT, 2))
    assert " was hit by ■ " in ada.text
    resize(ada)
