"""Renaming, by a player or a moderator, and all that follows it."""

import pytest

from gamed.accounts.roles import Actor, Role
from protocols.accounts import Rename, Renamed
from protocols.building import Befriend, Deed, Trust
from protocols.lobby import Block, BrowsePeople, Notice, People, Rematch
from protocols.messages import (
    Account,
    DeleteAccount,
    Finished,
    Hello,
    Join,
    Leave,
    Roster,
    Said,
    Say,
    SetPassword,
    Welcome,
)
from protocols.refusal import Refusal
from storage import names
from storage.players import DAY_SECONDS
from tests import rig as rigging
from tests.gamed.builders import build
from tests.gamed.lobby.scene import duel, invite, mates, requests, room_of, team_up
from tests.rig import Rig, result_of, state_of
from tests.toy import Do


def seated(visitor):
    return [one.name for one in visitor.last(Roster).occupants]


def test_the_lobby_follows_a_new_name(rig):
    ada, bo = team_up(rig, "Ada Bo")
    cy, di = rig.guests("Cy Di")
    cy.do(Block("Ada"), BrowsePeople())
    assert not ada.do(invite("Di"), Rename("  Zoë "))
    rig.advance(2)
    assert ada.last(Renamed).name == "Zoë"
    assert (mates(bo), cy.last(Account).blocked) == ("Zoë Bo", ["Zoë"])
    for shown in (repr(requests(di)), repr(cy.last(People))):
        assert ("Zoë" in shown, "Ada" in shown) == (True, False)
    assert rig.core.lobby.presence.find("zoë").id == ada.welcome.player
    with pytest.raises(Refusal):
        rig.core.lobby.presence.find("Ada")
    assert rig.restarted().log_in(ada).last(Welcome).name == "Zoë"


def test_a_room_and_its_deed_follow_new_names(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    build(ada)
    den = room_of(rig, ada).charter.id
    bo.do(Join(den)), cy.do(Join(den, spectate=True)), ada.do(Befriend("Bo", Trust.GUEST))
    ada.do(Rename("Zed")), bo.do(Rename("Yan")), cy.do(Rename("Xi"), Say("hello"))
    assert (seated(cy), ada.last(Said).name) == (["Zed", "Yan"], "Xi")
    assert (bo.last(Deed).owner, ada.last(Deed).friends[0].name) == ("Zed", "Yan")


@pytest.mark.parametrize("game", ["endgame", "fencing"])
def test_a_game_shows_the_name_that_a_moderator_gives_in_mid_match(rig, game):
    ada, bo, *_ = duel(rig, game)
    rig.advance(4)
    assert ada.do(Rename("Zed")) == "out_of_turn"
    ada.cut()
    rig.command("rename", name="Ada", new="Zed")
    state = str(state_of(room_of(rig, bo)))
    assert ("Zed" in seated(bo), "Zed" in state, "Ada" in state) == (True, True, False)


def test_history_and_a_rematch_follow_a_new_name(rig):
    ada, bo, cy, _ = duel(rig)
    rig.advance(21)
    cy.do(Do("win"))
    ada.do(Rematch()), bo.do(Rename("Yan"))
    finished = cy.last(Finished)
    assert finished.rematch == ["Ada", "Yan"]
    stored = result_of(rig.api.history.match(finished.match, ""))["players"]
    assert {row["name"] for row in stored} == {"Ada", "Yan", "Cy", "Di"}
    assert {one.name for one in finished.ratings} == {"Ada", "Yan", "Cy", "Di"}


def test_a_seat_from_an_older_checkpoint_takes_the_new_name(rig):
    ada = rig.guest("Ada", rig.open())
    rig.advance(2)
    rig.database.connection.execute("UPDATE players SET name = 'Zed'")
    rig.database.connection.commit()
    assert seated(rig.crashed().log_in(ada)) == ["Zed"]


def test_an_old_name_waits_for_its_owner_who_may_rename_twice_a_month(rig, monkeypatch):
    ada, bo = rig.guests("Ada Bo")
    refused = ada.do(Rename("B0"), Rename("Admin"), Rename("Ada"), Rename("Zed"))
    assert refused == "name_taken bad_name name_taken"
    assert bo.do(Rename("ada")) == rig.connect().do(Hello(name="Ad\u0430")) == "name_taken"
    assert ada.do(Rename("Ada"), Rename("ADA")) == "renames_per_month"
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 30 * DAY_SECONDS)
    assert ada.do(Rename("ADA")) == bo.do(Rename("Zed")) == ""
    db, player = rig.database.connection, ada.welcome.player
    assert [one.name for one in names.former(db, player)] == ["Ada", "Zed", "Ada"]
    ada.do(DeleteAccount())
    assert names.former(db, player) == []


def test_whoever_is_renamed_while_away_can_log_in_is_told_and_cannot_undo_it(rig):
    ada = rig.guest("Rude")
    ada.do(SetPassword("", "correct horse"), Leave())
    ada.cut()
    assert rig.command("rename", name="rude", new="Zed", reason="Be kind.") == "Zed"
    rig = rig.restarted()
    ada = rig.connect()
    assert not ada.do(Hello(name="Rude", password="correct horse"))
    assert ada.last(Notice).detail == "A moderator has changed your name to Zed. Be kind."
    assert ada.do(Rename("RUDE"), Rename("Rud\u0435"), Rename("Ada")) == "bad_name bad_name"
    audit = rig.database.connection.execute("SELECT action, player, reason FROM audit").fetchall()
    assert audit == [("rename", ada.last(Welcome).player, "Be kind.")]


def test_whoever_is_muted_cannot_speak_or_hide_by_renaming(rig):
    ada = rig.guest("Ada")
    rig.command("mute", name="Ada", seconds=600, reason="")
    assert ada.do(Rename("Zed")) == "muted"


def test_a_moderator_cannot_rename_an_equal(rig):
    ada, bo = rig.guests("Ada Bo")
    bo.do(SetPassword("", "correct horse"))
    rig.command("role", name="Bo", role="moderator")
    with pytest.raises(Refusal, match="equal"):
        rig.command("rename", Actor(ada.welcome.player, Role.MODERATOR), name="Bo", new="Zed")


def test_no_name_may_have_a_listed_word(tmp_path):
    (tmp_path / "words.txt").write_text("twit\n")
    rig = Rig(tmp_path, 'words = "words.txt"')
    refusals = rig.connect().do(Hello(name="Big Tw1t")), rig.guest("Ada").do(Rename("TWIT"))
    assert refusals == ("bad_name", "bad_name")
