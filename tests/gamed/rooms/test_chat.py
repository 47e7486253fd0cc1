import pytest

from gamed.text import checked_line, checked_name
from protocols.messages import Hello, Refused, Said, Say
from protocols.refusal import Refusal


def test_a_line_reaches_its_room_and_its_spectators_alone(rig):
    room = rig.open()
    ada, watcher = rig.guest("Ada", room), rig.guest("Bo", room, spectate=True)
    elsewhere = rig.guest("Cy", rig.open())
    ada.send(Say("  <b>hé</b>\n👩‍👩‍👧 "))
    assert ada.all(Said) == watcher.all(Said) == [Said(ada.seat, "Ada", "<b>hé</b> 👩‍👩‍👧", False)]
    assert elsewhere.all(Said) == []


def test_team_chat_reaches_the_team_alone(rig):
    room = rig.open()
    red, blu, also_red = (rig.guest(name, room) for name in "ABC")
    watcher = rig.guest("D", room, spectate=True)
    red.send(Say("plan", team=True))
    assert [len(v.all(Said)) for v in (red, blu, also_red, watcher)] == [1, 0, 1, 0]
    watcher.send(Say("hello", team=True))
    assert watcher.last(Refused).reason == "no_team"


@pytest.mark.parametrize(
    ("text", "reason"),
    [("x" * 301, "chat_characters"), (" ", "bad_text"), ("\x1b[2J", "bad_text")],
)
def test_a_bad_line_is_refused(rig, text, reason):
    ada = rig.guest("Ada", rig.open())
    ada.send(Say(text))
    ada.send(Say("x" * 300))
    assert (ada.last(Refused).reason, len(ada.all(Said))) == (reason, 1)


def test_five_lines_in_five_seconds_however_often_one_reconnects(rig):
    ada = rig.guest("Ada", rig.open())
    for _ in range(5):
        ada.send(Say("hi"))
    rig.advance(4.9)
    again = rig.connect()
    again.send(Hello(token=ada.welcome.token))
    again.send(Say("hi"))
    assert (len(ada.all(Said)), again.last(Refused).reason) == (5, "chat_lines")
    rig.advance(0.2)
    again.send(Say("hi"))
    assert again.all(Said)


@pytest.mark.parametrize("check", [checked_line, checked_name])
def test_text_that_is_far_too_long_is_refused_without_being_normalised(check, monkeypatch):
    assert check("\u1112\u1161\u11ab" * 24, 24) == "\ud55c" * 24
    monkeypatch.delattr("gamed.text.unicodedata")
    with pytest.raises(Refusal, match="at most 24"):
        check("a" + "\u0301\u0316" * 1000, 24)
