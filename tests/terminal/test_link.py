"""Logging in, and staying in."""

import pytest

from gamed.terminal.keyring import Keyring
from protocols.messages import AskTicket, Leave, SetPassword, Ticket
from protocols.refusal import Refusal
from protocols.routes import NO_OUTAGE, Outage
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
    assert 15 < ada.dials < 20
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


def test_a_server_that_freezes_during_a_game_is_given_up_within_seconds(rig, ada):
    ada.enter(rig.standing("stadium"))
    for wire in ada.wires:
        wire.silent = True
    assert "Stadium" in ada.wait(5.5)
    assert (ada.dials, "Reconnecting" in ada.text) == (2, False)


def test_a_quiet_game_is_no_frozen_server(rig, ada):
    assert "!" not in ada.enter(rig.open("fencing")).wait(60)
    assert ada.dials == 1


@pytest.mark.parametrize("reason", ["busy", "stopping"])
def test_a_login_that_is_put_off_is_tried_again_for_a_while(rig, reason):
    gateway = rig.core.gateway
    gateway.close(reason, "Not now.")
    ada = Sitter(rig, "Ada")
    assert "Not now." in ada.wait(12)
    bob = Sitter(rig, "Bob")
    bob.wait(4)
    gateway._farewell = None
    assert "Bob at test" in bob.wait(2)
    assert Keyring(bob.keys, "test").key_of("Bob")


def test_an_outage_is_named_and_the_lobbys_lists_are_asked_for_after_it(rig, ada):
    tell = rig.core.people.players.online[1].send
    ada.enter(rig.standing("stadium"))
    tell(Outage(lobby=False, room=True))
    assert "Your room is out of reach" in ada.wait(0)
    tell(Outage(lobby=True, room=False))
    assert "The lobby is out of reach. Play goes on." in ada.wait(0)
    rig.guest("Bob")
    ada.session.send(Leave())
    ada.wait(1)
    assert len(ada.session.people.people) == 1
    tell(NO_OUTAGE)
    assert "out of reach" not in ada.wait(1)
    assert len(ada.session.people.people) == 2


def test_words_that_cannot_be_sent_are_not_dropped_in_silence(rig, ada):
    ada.rig = None
    ada.cut()
    assert "was not sent" in ada.press("/", *"hello", "enter")
    ada.rig = rig
    ada.wait(2)
    ada.press("enter")
    assert "Ada: hello" in ada.wait(1)
