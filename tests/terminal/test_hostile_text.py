"""The daemon refuses most of this, but the client does not rely on it."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamed.games.fencing.messages import Clue, Team, Update
from gamed.games.fencing.rules.puzzle import Span
from gamed.games.plaza.messages import Notice
from gamed.terminal.cleaning import clean
from gamed.terminal.drawing import fit, width_of
from protocols.messages import Goodbye, Listing, Occupant, Refused, Rooms, Roster, Said
from tests.gamed.games.fencing.sandbox import open_room

HOSTILE = (
    "evil\x1b]0;x\x07\x1b[2J\x9b1m\x0e\r\n\u202e世界e" + "\u0301" * 40 + "👩\u200d👧\ufe0f" * 20
)


def shows(rig, ada, event):
    rig.core.people.players.online[1].send(event)
    text = ada.wait(0)
    assert "evil" in text
    assert not {unicodedata.category(c) for c in text.replace("\n", "")} & {"Cc", "Cf"}


@pytest.mark.parametrize(
    "event",
    [
        Said(1, HOSTILE, HOSTILE, False),
        Refused(1, "no", HOSTILE),
        Goodbye("kicked", HOSTILE),
        Rooms([Listing(1, HOSTILE, HOSTILE, 0, 0, 9, False, False)]),
    ],
    ids=lambda event: type(event).__name__,
)
def test_in_the_lobby(rig, ada, event):
    ada.press("2")
    shows(rig, ada, event)


@pytest.mark.parametrize(
    "event",
    [Notice(HOSTILE, False), Roster([Occupant(1, HOSTILE, False, False)], 0)],
    ids=["wired", "name"],
)
def test_in_plaza(rig, ada, event):
    shows(rig, ada.enter(rig.standing("stadium")), event)


def test_in_a_clue(rig, ada):
    ada.enter(open_room(rig)).press(" ")
    ada.wait(3)
    clue = Clue(1, False, 0, 3, [Span(HOSTILE, [])])
    shows(rig, ada, Update(1, 1, 0, [Team(0, 0, 0, 0)] * 2, [], [clue], [], [], []))


@given(st.text() | st.text("a世\u0301👩🇩🇪\u1100\u1161कि "), st.integers(0, 12))
def test_any_text_fits_its_columns(text, columns):
    assert clean(text).isprintable()
    assert width_of(fit(clean(text), columns)) == columns
