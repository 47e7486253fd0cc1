"""What a Habbo client is shown of sanctions, and not shown of blocked people."""

import pytest

from protocols.friends import AddFriend
from protocols.lobby import Block, Tell, Told
from protocols.messages import Said, Say
from tests.gamed.games.plaza.habbo import Habbo, body, ticket
from tests.rig import Rig

ALERT, BUBBLE = 3801, 1992
SAY, SHOUT, WHISPER = 1314, 2085, 1543
WARNING = body("A moderator has warned you: Be kind.")
END = "until 2027-01-15 08:10 UTC"


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, 'habbo = "tcp:0"\ngames.plaza.standing_bots = false')


@pytest.fixture
def ada(rig):
    ada = Habbo(rig).log_in("Ada")
    ada.enter(rig.standing("stadium"))
    return ada


def alerts_at_login(rig):
    """The client then lives long enough to answer a ping."""
    client = Habbo(rig).send(2419, ticket(rig, "Ada"), 0).send(357)
    return client.wait(0.5).take().of(ALERT)


def test_a_warning_is_an_alert_that_does_not_come_again(rig, ada):
    rig.command("warn", name="Ada", reason="Be kind.")
    assert ada.wait(0.5).take().of(ALERT) == [WARNING]
    assert alerts_at_login(rig) == []


def test_a_warning_waits_for_a_login_that_shows_it(rig, ada):
    rig.command("warn", name="Ada", reason="Be kind.")  # That client is never heard from again.
    Habbo(rig).send(2419, ticket(rig, "Ada"), 0).wait(0.5)  # This one never asks who it is.
    assert alerts_at_login(rig) == [WARNING]
    assert alerts_at_login(rig) == []


def test_a_mute_is_told_at_once_at_each_line_and_at_each_login(rig, ada):
    told = f"You are muted {END}. Flooding."
    rig.command("mute", name="Ada", seconds=600, reason="Flooding.")
    assert ada.take().of(ALERT) == [body(told)]
    assert told.encode() in ada.send(SAY, "hello", 0).value()
    assert b"hello" not in ada.value()
    assert alerts_at_login(rig) == [body(told)]


def test_a_kick_gives_its_reason(rig, ada):
    rig.command("kick", name="Ada", reason="Cool off.")
    assert ada.take().of(ALERT) == [body("An operator has removed you. Cool off.")]


def test_a_ban_gives_its_reason_and_its_end(rig, ada):
    rig.command("ban", target="Ada", seconds=600, reason="Threats.")
    for alerts in (ada.take().of(ALERT), alerts_at_login(rig)):
        assert [f"{END}. Threats.".encode() in alert for alert in alerts] == [True]


def test_a_stranger_cannot_open_a_window_by_asking_to_be_friends(rig):
    ada = Habbo(rig).log_in("Ada")
    rig.guest("Bob").do(AddFriend("Ada"))
    assert ada.take().headers == [BUBBLE]


@pytest.mark.parametrize("habbo_blocks", [False, True])
def test_a_block_hides_bubbles_and_whispers_both_ways(rig, habbo_blocks):
    room = rig.standing("stadium")
    browser, bob, cy = rig.guest("Ada"), *rig.guests("Bob Cy", room)
    assert not (browser.do(Block("Bob")) if habbo_blocks else bob.do(Block("Ada")))
    ada = Habbo(rig).log_in("Ada")
    ada.enter(room)
    bob.do(Say("from Bob"), Say("from Bob", team=True), Tell("Ada", "from Bob"))
    cy.do(Say("from Cy"))
    ada.send(SAY, "said", 0).send(SHOUT, "shouted", 0).send(WHISPER, "Bob psst", 0).wait(1)
    assert (b"from Bob" in ada.value(), b"from Cy" in ada.value()) == (False, True)
    assert {line.name for line in bob.all(Said)} == {"Bob", "Cy"}
    assert bob.all(Told) == []
    assert [line.text for line in cy.all(Said) if line.name == "Ada"] == ["said", "shouted"]
