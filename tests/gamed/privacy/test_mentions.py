"""What reporters and moderators have written about a player loses the name with the account."""

import pytest

from protocols.accounts import Rename
from protocols.chat import Offence, ReportPlayer
from protocols.messages import DeleteAccount, Goodbye, Hello
from storage import pruning
from tests.gamed.privacy.searching import SETTLED, places_of
from tests.rig import WALL, result_of

HOME = "203.0.113.7"


def note_on_report(rig):
    return rig.command("report", report=1)["complaints"][0]["note"]


@pytest.mark.parametrize("killed", [False, True])
def test_reasons_and_notes_lose_every_name_of_an_erased_player(rig, killed):
    ada, zeb = rig.guest("Ada"), rig.guest("Zebulon", address=HOME, device="pc")
    assert not zeb.do(Rename("Xanthippe"))
    assert not ada.do(ReportPlayer("Xanthippe", Offence.SPAM, "ZEBULON floods"))
    rig.command("resolve", report=1, note="Seen xanthippe's lines")
    rig.command("mute", name="Xanthippe", reason="Hush, Zebulon.")
    rig.command("ban", target="Xanthippe", with_addresses=True, reason="Bye, Xanthippe.")
    rig.command("erase", name="Xanthippe")
    rig = rig.crashed() if killed else rig
    rig.advance(SETTLED)
    assert not places_of(rig, "Zebulon", "Xanthippe")
    (neighbour := rig.connect(HOME)).do(Hello(name="Bo"))
    assert neighbour.last(Goodbye).detail.endswith("Bye, (deleted).")


def test_a_short_name_does_not_garble_what_was_said_of_its_owner(rig):
    ada, pest = rig.guests("Ada e")
    assert not ada.do(ReportPlayer("e", Offence.SPAM, "E cheated me")) + pest.do(Rename("d"))
    pest.do(DeleteAccount())
    assert note_on_report(rig) == "(deleted) cheated me"


def test_an_idle_guest_is_forgotten_in_the_same_way(rig):
    ada, _ = rig.guests("Ada 李雷")
    ada.do(ReportPlayer("李雷", Offence.SPAM, "李雷在刷屏"))
    result_of(rig.database.run(pruning.guests, 0, WALL, WALL + 1, ()))
    assert note_on_report(rig) == "(deleted)在刷屏"
