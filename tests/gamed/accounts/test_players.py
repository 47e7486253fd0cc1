import pytest

from protocols.lobby import Situation
from protocols.messages import (
    Account,
    Entered,
    Goodbye,
    Hello,
    Join,
    Leave,
    Refused,
    Rooms,
    Roster,
    Welcome,
)
from tests.rig import Rig


def hello(rig, address="192.0.2.1", **fields):
    visitor = rig.connect(address)
    visitor.send(Hello(**fields))
    return visitor


def test_a_guest_is_known_again_by_their_key_after_a_restart(rig, tmp_path):
    first = rig.guest("Ada").welcome
    again = hello(Rig(tmp_path), key=first.key).last(Welcome)
    assert (again.player, again.name, again.key) == (first.player, "Ada", "")


def test_keys_are_not_stored(rig):
    key = rig.guest("Ada").welcome.key
    assert key.encode() not in rig.database.connection.serialize()


@pytest.mark.parametrize("twin", ["ada", "ADA", " Ada ", "\uff21da", "A\u200dda", "Ada\ufe0f"])
def test_names_that_differ_by_case_or_form_are_one_name(rig, twin):
    rig.guest("Ada")
    assert hello(rig, name=twin).last(Goodbye).reason == "name_taken"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "bad_name"),
        ("...", "bad_name"),
        ("a\x1b[2J", "bad_name"),
        ("a\u202eb", "bad_name"),
        ("x" * 25, "name_characters"),
    ],
)
def test_a_bad_name_is_refused(rig, name, reason):
    assert hello(rig, name=name).last(Goodbye).reason == reason


@pytest.mark.parametrize(
    "name", ["x" * 24, "Zoë", "小明", "Ada 👩\u200d💻", "<b>'; DROP TABLE {x}"]
)
def test_a_name_is_kept_as_typed(rig, name):
    assert rig.guest(name).welcome.name == name


def test_a_failed_hello_leaves_no_player_behind(rig):
    for fields in ({"name": ""}, {"key": "wrong"}, {"token": "1.wrong"}, {"token": "²"}):
        assert hello(rig, **fields).all(Goodbye)
    assert rig.core.people.players.online == {}


def test_a_guest_who_never_got_their_key_does_not_keep_the_name(rig):
    rig.database.stall()
    hello(rig, name="Ada").cut()
    rig.database.release()
    assert rig.core.people.players.online == {}
    assert rig.guest("Ada").welcome.name == "Ada"


def test_messages_sent_behind_hello_wait_for_it(rig):
    room = rig.open()
    rig.database.stall()
    visitor = hello(rig, name="Ada")
    visitor.send(Join(room.charter.id))
    assert visitor.events == []
    rig.database.release()
    greeting = [Welcome, Account, Situation, Rooms]
    assert [type(event) for event in visitor.events[:5]] == [*greeting, Entered]


def test_a_dropped_seat_is_held_and_resumed_from_any_address(rig):
    room = rig.open()
    ada, bo = rig.guest("Ada", room), rig.guest("Bo", room)
    ada.cut()
    assert [o.away for o in bo.last(Roster).occupants] == [True, False]
    rig.advance(29.9)
    back = hello(rig, "198.51.100.9", token=ada.welcome.token)
    assert (back.last(Welcome).room, back.last(Entered).seat) == (room.charter.id, ada.seat)
    rig.advance(60)
    assert [o.away for o in bo.last(Roster).occupants] == [False, False]
    assert room.logic.heard[2:] == [("drop", "Ada"), ("return", "Ada")]


def test_a_held_seat_and_its_token_end_after_30_seconds(rig):
    room = rig.open()
    ada = rig.guest("Ada", room)
    ada.cut()
    rig.advance(30.1)
    assert room.logic.heard[-1] == ("leave", "Ada")
    rig.advance(30 * rig.wired)  # The seat still seemed held when the token was first looked at.
    assert hello(rig, token=ada.welcome.token).last(Goodbye).reason == "expired"
    assert hello(rig, key=ada.welcome.key).last(Welcome).room == 0


def test_a_login_that_the_hold_runs_out_under_lands_in_the_lobby(rig):
    room = rig.open()
    ada = rig.guest("Ada", room)
    ada.cut()
    rig.advance(29.9)
    rig.database.stall()
    back = hello(rig, key=ada.welcome.key)
    rig.advance(1)
    rig.database.release()
    assert back.last(Welcome).room == 0
    assert back.all(Rooms)
    assert room.seats == {}


def test_a_game_may_hold_seats_for_as_long_as_it_likes(rig):
    room = rig.open()
    room.logic.holds_seats = lambda: True
    ada, bob = rig.guest("Ada", room), rig.guest("Bob", room)
    ada.cut()
    bob.cut()
    rig.advance(600)
    assert hello(rig, token=ada.welcome.token).last(Entered).seat == ada.seat
    del room.logic.holds_seats
    rig.advance(30)
    assert list(room.seats) == [ada.seat]


def test_leaving_is_not_dropping(rig):
    room = rig.open()
    ada = rig.guest("Ada", room)
    ada.send(Leave())
    ada.cut()
    assert room.logic.heard == [("join", "Ada"), ("leave", "Ada")]


def test_a_resume_displaces_a_socket_that_still_looks_alive(rig):
    ada = rig.guest("Ada", rig.open())
    assert hello(rig, token=ada.welcome.token).last(Entered).seat == ada.seat
    assert ada.last(Goodbye).reason == "replaced"


def test_the_newest_login_wins_and_the_old_one_loses_its_token(rig):
    room = rig.open()
    old = rig.guest("Ada", room)
    new = hello(rig, key=old.welcome.key)
    assert old.last(Goodbye).reason == "replaced"
    assert hello(rig, token=old.welcome.token).last(Goodbye).reason == "replaced"
    rig.advance(60)
    assert not new.all(Goodbye)
    assert [(seat.id, seat.away) for seat in room.seats.values()] == [(old.seat, False)]


def test_a_second_hello_is_refused(rig):
    ada = rig.guest("Ada")
    ada.send(Hello(name="Bo"))
    assert ada.last(Refused).reason == "out_of_turn"


def test_failed_logins_are_limited_for_each_address(rig):
    key = rig.guest("Ada").welcome.key
    reasons = [hello(rig, key="wrong").last(Goodbye).reason for _ in range(11)]
    assert reasons == ["bad_key"] * 10 + ["failed_logins_per_minute"]
    assert hello(rig, "192.0.2.2", key=key).all(Welcome)
    rig.advance(60)
    assert hello(rig, key=key).all(Welcome)


def test_new_guests_are_limited_for_each_address_unless_it_is_exempt(tmp_path):
    rig = Rig(tmp_path, "[limits]\nnew_guests_per_minute = 2\nexempt_addresses = ['10.0.0.0/8']")
    assert all(hello(rig, "10.1.2.3", name=f"a{n}").all(Welcome) for n in range(5))
    assert all(hello(rig, name=f"b{n}").all(Welcome) for n in range(2))
    assert hello(rig, name="c").last(Goodbye).reason == "new_guests_per_minute"
    assert hello(rig, "192.0.2.2", name="c").all(Welcome)
