"""Logging in, and staying in."""

import pytest

from gamed.terminal.keyring import Keyring
from protocols.messages import AskTicket, SetPassword, Ticket
from protocols.refusal import Refusal
from tests.terminal.sitter import Sitter


def test_a_taken_name_can_be_changed(rig):
    rig.guest("Ada")
    sitter = Sitter(rig)
    assert "Who is playing?" in sitter.press(*"Ada", "enter")
    assert sitter.session.state.reason == "name_taken"
    assert "Adam at test" in sitter.press("m", "enter")


def test_each_guest_is_remembered_for_its_own_server(rig, ada):
    Sitter(rig, "Bob")
    assert Keyring(ada.keys, "test").latest == "bob"
    assert Keyring(ada.keys, "elsewhere").key_of("Ada") == ""
    assert Sitter(rig, "ADA").session.state.player == 1


def test_a_key_follows_its_player_to_a_new_name(rig, ada):
    rig.command("rename", name="Ada", new="Zed")
    keyring = Keyring(ada.keys, "test")
    assert (ada.session.name, keyring.latest, keyring.key_of("Ada")) == ("Zed", "zed", "")


def test_a_damaged_file_of_keys_is_left_alone(tmp_path):
    (path := tmp_path / "keys.json").write_text("[")
    with pytest.raises(Refusal, match="damaged"):
        Keyring(path, "test")


def test_a_key_that_the_server_does_not_know_is_forgotten(rig, ada):
    Keyring(ada.keys, "test").keep("Bob", "stale")
    bob = Sitter(rig, "Bob")
    assert "does not know that key" in bob.text
    assert "Bob at test" in bob.press("enter")


def test_a_password_or_a_ticket_logs_in(rig):
    bob = rig.guest("Bob")
    bob.do(SetPassword("", "long enough"), AskTicket())
    assert "Bob at" in Sitter(rig).press("tab", "tab", *bob.last(Ticket).ticket, "enter")
    sitter = Sitter(rig)
    assert "long" not in sitter.press(*"Bob", "tab", *"long enough")
    assert "Bob at" in sitter.press("enter")


@pytest.mark.parametrize("spectate", [False, True])
def test_a_drop_mends_itself(rig, ada, spectate):
    seat = ada.enter(rig.standing("stadium"), spectate).session.visit.seat
    ada.rig = None
    ada.cut()
    assert "Reconnecting" in ada.wait(20)
    assert 5 < ada.dials < 10
    ada.rig = rig
    assert "Reconnecting" not in ada.wait(8)
    assert "Stadium" in ada.text
    assert ada.session.visit.seat == seat


def test_after_a_restart_the_key_finds_the_seat(rig, ada):
    seat = ada.enter(rig.standing("stadium")).session.visit.seat
    ada.wait(2)
    ada.rig = None
    ada.cut()
    ada.rig = rig.crashed()
    # The old daemon's timers die with it, and the client's stays.
    rig.clock.calls[:] = [call for call in rig.clock.calls if "callback" in repr(call)]
    assert "Reconnecting" not in ada.wait(1)
    assert (ada.dials, ada.session.visit.seat) == (3, seat)


def test_a_silent_connection_is_given_up(ada):
    for wire in ada.wires:
        wire.silent = True
    assert "Lobby" in ada.wait(46)
    assert ada.dials == 2


@pytest.mark.parametrize("reason", ["replaced", "kicked", "banned"])
def test_whoever_is_sent_away_stays_away(rig, ada, reason):
    players = rig.core.people.players
    players.expel(players.online[1], reason, "Off you go.")
    assert "Off you go." in ada.wait(60)
    assert ada.dials == 1
