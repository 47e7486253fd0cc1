"""What goes wrong only when a room answers late."""

from dataclasses import replace
from random import Random

import pytest

from gamed.rooms.index import RoomIndex
from protocols.lobby import Duel, Queue, Rematch
from protocols.messages import (
    Entered,
    Hello,
    Join,
    Leave,
    Left,
    Open,
    Refused,
    Say,
    Stakes,
    Welcome,
)
from tests.gamed.builders import build
from tests.gamed.lobby.scene import duel, yes
from tests.rig import STANDING_ROOMS, Rig
from tests.toy import Do, View

LATE = 0.05


@pytest.fixture(params=range(6))
def far(request, tmp_path):
    """Calls take up to 50 ms, and `post` does not wait for them."""
    rig = Rig(tmp_path, "limits.room_entries_per_minute = 9999", wire=Random(request.param))
    rig.wire.most_seconds = LATE
    return rig


def names(room):
    return sorted(seat.name for seat in room.people)


def test_of_two_people_who_want_one_seat_the_loser_keeps_their_old_one(far):
    old, room = far.open(), far.open(seats="1")
    ada, bo = far.guests("Ada Bo", old)
    for visitor in (ada, bo):
        visitor.post(Join(room.charter.id))
    far.advance(1)
    assert (names(room), names(old), bo.last(Refused).reason) == (["Ada"], ["Bo"], "room_full")
    assert (bo.do(Do("move")), bo.all(Left)) == ("", [])


def test_a_room_that_closes_while_someone_enters_leaves_them_where_they_were(far):
    old, room = far.open(), far.open()
    ada = far.guest("Ada", old)
    ada.post(Join(room.charter.id))
    room.close("closed", "")
    far.advance(1)
    assert (ada.last(Refused).reason, names(old), ada.do(Do("move"))) == ("no_room", ["Ada"], "")


def test_a_built_room_that_closes_as_someone_enters_is_opened_again(far):
    number = build(ada := far.guest("Ada"))
    ada.do(Leave())
    ada.post(Join(number))
    far.directory.rooms[number].close("empty", "")
    far.advance(1)
    assert (ada.all(Refused), names(far.directory.rooms[number])) == ([], ["Ada"])


def test_nothing_of_the_old_room_follows_the_new_ones_entered(far):
    ada = far.guest("Ada", far.open("endgame", bots=4))
    ada.post(Join(far.open().charter.id))
    far.advance(1)  # An Endgame frame would be read as the toy's, and fail.
    since = ada.events[ada.events.index(ada.last(Entered)) :]
    assert {type(event).__module__ for event in since} == {"protocols.messages", "tests.toy"}


@pytest.mark.parametrize("far", range(30), indirect=True)
def test_a_drop_during_a_move_leaves_one_seat(far):
    """Which one depends on the order in which the two rooms report."""
    old, room = far.open(), far.open()
    ada = far.guest("Ada", old)
    ada.post(Join(room.charter.id))
    ada.hang_up()
    far.advance(1)
    (kept,) = (one for one in (old, room) if names(one) == ["Ada"])
    assert far.log_in(ada).last(Entered).room == kept.charter.id


def test_a_hold_that_runs_out_during_a_resume_ends_in_the_lobby(far):
    ada = far.guest("Ada", room := far.open())
    ada.cut()
    again = far.connect()
    again.post(Hello(token=ada.welcome.token))
    room.release(room.people[0])
    far.advance(1)
    assert (again.last(Welcome).room, again.last(Left).reason) == (room.charter.id, "no_room")
    assert again.do(Join(room.charter.id)) == ""


def test_a_match_that_is_found_during_a_join_is_the_one_that_they_end_in(far):
    (ada, bo), elsewhere = far.guests("Ada Bo"), far.open()
    ada.post(Queue("toy"))
    bo.post(Queue("toy"))
    far.advance(0.5 - LATE / 4)
    ada.post(Join(elsewhere.charter.id))
    far.advance(2)
    match = far.directory.rooms[bo.last(Entered).room]
    assert (names(match), names(elsewhere), ada.last(Entered).room) == (
        ["Ada", "Bo"],
        [],
        match.charter.id,
    )


def test_wishes_for_a_rematch_that_cross_begin_one(far):
    ada, _, cy, _ = players = duel(far)
    far.advance(1)
    ada.do(Do("win"))
    far.advance(1)
    ada.post(Rematch())
    cy.post(Rematch())
    far.advance(2)
    assert [len(player.all(Entered)) for player in players] == [2] * 4


def test_whatever_people_do_each_ends_where_they_think_they_are_and_nothing_is_left(far):
    random, rooms = Random(far.wire._random.random()), [far.open(seats="2") for _ in range(3)]
    people = far.guests("Ada Bo Cy Di Ed")
    for _ in range(400):
        place = random.randrange(len(people))
        person, number = (
            people[place],
            random.choice([*far.directory.rooms][STANDING_ROOMS:] or [1]),
        )
        if random.random() < 0.1:
            person.hang_up()
            people[place] = far.connect()
            people[place].name, people[place].welcome = person.name, person.welcome
            people[place].post(Hello(key=person.welcome.key))
        elif random.random() < 0.03:
            rooms.pop(0).close("closed", "")
            rooms.append(far.open(seats="2"))
        else:
            wishes = (
                Join(number),
                Join(number, spectate=True),
                Leave(),
                Open("toy", []),
                Queue("toy"),
            )
            person.post(random.choice([*wishes, Do("move"), Say("hello")]))
        far.advance(random.choice([0, 0.01, 0.1]))
    far.advance(35)
    for person in people:
        last = next((e for e in reversed(person.events) if isinstance(e, Entered | Left)), None)
        player, all_rooms = person.welcome.player, far.directory.rooms.items()
        there = [(n, member.seat) for n, room in all_rooms if (member := room.audience.of(player))]
        assert there == ([(last.room, last.seat)] if isinstance(last, Entered) else [])
        assert [n for n, room in all_rooms if room.seat_of(player)] == [
            n for n, seat in there if seat
        ]
        assert not there or person.last(View)
        person.cut()
    far.advance(200)
    assert len(far.directory.rooms) == len(far.core.rooms.index.rooms) == STANDING_ROOMS


def test_a_drop_between_a_resume_and_a_join_leaves_no_viewer_behind(far):
    old, room = far.open(), far.open()
    (ada := far.guest("Ada", old)).cut()
    again = far.connect()
    again.post(Hello(token=ada.welcome.token))
    again.post(Join(room.charter.id))
    while not again.all(Entered):
        far.advance(0.001)
    again.hang_up()
    far.advance(1)
    assert (len(old.audience), len(room.audience)) == (0, 0)


def test_a_kick_during_a_move_leaves_no_seat(far):
    old, room = far.open(), far.open()
    far.guest("Ada", old).post(Join(room.charter.id))
    far.command("kick", name="Ada", reason="")
    far.advance(1)
    assert (names(old), names(room)) == ([], [])


def test_nobody_is_challenged_out_of_a_match_that_is_about_to_begin(far):
    ada, bo, cy = far.guests("Ada Bo Cy")
    assert ada.do(Duel("Bo", "toy", [])) == ""
    bo.post(yes(bo))
    tries = 0
    while not ada.all(Stakes):
        far.advance(0.01)
        cy.post(Duel("Ada", "toy", []))
        tries += 1
    far.advance(1)
    assert [refused.reason for refused in cy.all(Refused)] == ["not_free"] * tries


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_held_seats_the_one_in_a_rated_match_is_kept(far, order):
    """A new coordinator hears of the rooms in any order."""
    ada, *_ = duel(far)
    far.advance(1)
    ada.cut()
    far.advance(1)
    player, released = ada.welcome.player, []
    live = far.core.rooms.index.seating(player)
    over = replace(live, listing=replace(live.listing, id=1), match=0, has_result=True)
    index = RoomIndex(lambda room, _: released.append(room))
    for summary in [live, over][::order]:
        index.room_changed(summary)
    assert (index.seating(player), released) == (live, [over.id])
