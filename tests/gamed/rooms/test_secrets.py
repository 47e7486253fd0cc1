"""Sending to some seats, and a frame for each."""

import pytest

from gamed.audience import SPECTATOR
from protocols import recording
from protocols.vocabulary import FIRST_GAME_TYPE, type_of
from tests.toy import Do, Step, Toy, View


@pytest.fixture
def room(rig):
    return rig.open()


@pytest.fixture
def people(rig, room):
    return *rig.guests("Ada Bo", room), rig.guest("Cy", room, spectate=True)


def recorded(room):
    payloads = [entry.payload for entry in recording.read(room.audience.recorder.finish())]
    return [Toy.vocabulary.decode_event(one) for one in payloads if type_of(one) >= FIRST_GAME_TYPE]


def test_seats_are_sent_to_as_their_ids_are(rig, room, people):
    table = room.logic.table
    ada, bo = table.seats.values()
    table.send(Step(1), [ada])
    table.send(Step(2), (seat for seat in [bo, SPECTATOR]))
    table.send(Step(3), table.seats.values())
    table.send(Step(4), table.seats)
    rig.flush()
    heard = [[step.ticks for step in person.all(Step)] for person in people]
    assert heard == [[1, 3, 4], [2, 3, 4], [2]]


def test_a_name_is_no_seat(room):
    with pytest.raises(TypeError, match="'str' object cannot be interpreted as an integer"):
        room.logic.table.send(Step(1), ["Ada"])


def test_each_seat_gets_its_own_frame_and_the_others_get_no_secret(rig, room, people):
    people[0].do(Do("begin"))
    room.logic.ticks = 7
    room.logic.table.send_frames(room.logic.view)
    rig.flush()
    views = [View(7, "secret of Ada"), View(7, "secret of Bo"), View(7, "")]
    assert [person.last(View) for person in people] == views
    assert recorded(room)[-1] == View(7, "")


def test_a_replay_may_be_given_the_secrets(rig, room, people):
    people[0].do(Do("begin"))
    room.logic.table.send_frames(lambda seat: Step(1), replay=View(1, "all"))
    rig.flush()
    assert all(view.secret != "all" for person in people for view in person.all(View))
    assert recorded(room)[-1] == View(1, "all")
