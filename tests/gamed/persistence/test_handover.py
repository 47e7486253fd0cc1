"""A room is let go and taken up again, and that is no crash."""

import pytest
from twisted.internet.defer import Deferred

from gamed.games.endgame.messages import Frame
from gamed.rooms.access import DEMOLISHED
from protocols.messages import Finished, Join, Left, Paused, Roster, Stakes
from tests.gamed.builders import balls_in, build, place_ball
from tests.gamed.lobby.scene import duel, room_of
from tests.rig import result_of, state_of
from tests.toy import Do, Toy


def let_go(rig, room):
    return result_of(rig.core.rooms.handover.let_go(room.charter.id))


def take_up(rig, parked):
    result_of(rig.core.rooms.handover.take_up(parked))
    return rig.directory.rooms[parked.room.charter.id]


@pytest.mark.parametrize("game", ["plaza", "fencing", "endgame"])
def test_a_rated_match_goes_on_from_where_it_was_with_no_wait_and_nobody_away(rig, game):
    ada, *_ = duel(rig, game)
    rig.advance(6)
    old, seconds, state = (old := room_of(rig, ada)), old.table.now, state_of(old)
    parked = let_go(rig, old)
    rig.advance(2)
    room = take_up(rig, parked)
    assert (room is old, room.table.now, state_of(room)) == (False, pytest.approx(seconds), state)
    frames = len(ada.all(Frame))
    rig.advance(1)
    assert (room.table.now, ada.last(Stakes).rated) == (pytest.approx(seconds + 1), True)
    away = [occupant for occupant in ada.last(Roster).occupants if occupant.away]
    assert (ada.all(Paused), ada.all(Left), away) == ([], [], [])
    assert len(ada.all(Frame)) - frames >= 19 * (game == "endgame")


def test_calls_that_come_meanwhile_are_delivered_in_order_and_the_replay_is_whole(rig):
    ada, bo, *_ = duel(rig)
    parked, ed = let_go(rig, room_of(rig, ada)), rig.guest("Ed")
    assert ada.do(Do("one"), Do("two")) + ed.do(Join(parked.room.charter.id, spectate=True)) == ""
    bo.cut()
    room = take_up(rig, parked)
    assert ada.do(Do("win")) == ""
    assert room.logic.heard[:3] == [
        ("command", "Ada", "one"),
        ("command", "Ada", "two"),
        ("drop", "Bo"),
    ]
    assert ed.last(Finished).ratings
    assert [match.replay for match in rig.stored()] == [True]


def test_a_result_that_was_not_yet_stored_is_stored_once_and_told(rig):
    ada, *_ = duel(rig)
    rig.database.stall()
    ada.do(Do("win"))
    letting_go = Deferred.fromCoroutine(
        rig.core.rooms.handover.let_go(room_of(rig, ada).charter.id)
    )
    assert not letting_go.called
    rig.database.release()
    rig.advance(0.1)
    take_up(rig, letting_go.result)
    assert [ada.last(Finished).match] == [match.id for match in rig.stored()]


def test_a_built_room_keeps_its_edits_and_its_deed(rig):
    number = build(ada := rig.guest("Ada"))
    ada.do(place_ball())
    take_up(rig, let_go(rig, rig.directory.rooms[number]))
    assert (ada.do(place_ball(4)), balls_in(rig.restarted(), number)) == ("", 2)


def test_a_kill_in_between_is_an_ordinary_crash(rig):
    ada, *_ = duel(rig)
    let_go(rig, room_of(rig, ada))
    assert rig.crashed().log_in(ada).last(Paused).missing == ["Bo", "Cy", "Di"]


def test_a_room_that_cannot_be_taken_up_closes_and_its_people_are_told(rig, monkeypatch):
    ada = rig.guest("Ada", room := rig.open())
    parked = let_go(rig, room)
    monkeypatch.setattr(Toy, "restore", None)
    with pytest.raises(TypeError):
        take_up(rig, parked)
    assert (ada.last(Left).reason, ada.do(Join(room.charter.id))) == ("room_failed", "no_room")
    assert room.charter.id not in rig.core.rooms.index.rooms


def test_a_room_that_is_demolished_meanwhile_closes(rig):
    number = build(ada := rig.guest("Ada"))
    parked = let_go(rig, rig.directory.rooms[number])
    result_of(rig.core.rooms.built.demolish(number, None))
    result_of(rig.core.rooms.handover.take_up(parked))
    assert (number in rig.directory, ada.last(Left).reason) == (False, DEMOLISHED[0])


def test_a_drain_goes_on_waiting_for_the_same_match(rig):
    rig.guest("Ada", room := rig.open()).do(Do("begin"), Do("finish"), Do("begin"))
    stops = []
    assert rig.core.rooms.admission.drain.begin(600, lambda: stops.append(True)) == 1
    take_up(rig, let_go(rig, room))
    rig.advance(6)
    assert not stops
