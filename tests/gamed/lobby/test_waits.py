"""A wait in a queue: what it outlasts, what is told of it, and the ready check that ends it."""

import pytest

from protocols.lobby import Notice, Queue, Situation, Unqueue
from protocols.matches import (
    AnswerReadyCheck,
    QueueCount,
    ReadyCheck,
    ReadyCheckOver,
    WantReadyChecks,
)
from protocols.messages import DeleteAccount, Entered, Join, Leave
from tests import rig as rig_module
from tests.gamed.lobby.scene import notices, room_of, sides, team_up
from tests.rig import WALL, Rig
from tests.toy import Do

YES, NO = AnswerReadyCheck(ready=True), AnswerReadyCheck(ready=False)


def waiting(visitor):
    return visitor.last(Situation).waiting


def checked(rig, *players):
    for player in players:
        assert not player.do(WantReadyChecks(), Queue("toy"))
    rig.advance(0.6)
    return players


def test_a_wait_is_held_through_a_drop_and_nobody_is_matched_meanwhile(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Queue("toy"))
    ada.cut()
    bo.do(Queue("toy"))
    rig.advance(45.1)
    assert (bo.all(Entered), bo.last(QueueCount).waiting) == ([], 1)
    ada = rig.log_in(ada)
    assert waiting(ada).seconds == 45
    rig.advance(3)
    assert sides(room_of(rig, ada)) == ["Ada", "Bo"]
    assert waiting(rig.crashed().log_in(ada)) is None


@pytest.mark.parametrize("stop", [Rig.restarted, Rig.crashed])
def test_a_teams_wait_outlasts_the_daemon_with_its_time(rig, stop, monkeypatch):
    ada, bo = team_up(rig, "Ada Bo", "endgame")
    ada.do(Queue("endgame"))
    monkeypatch.setattr(rig_module, "WALL", WALL + 25)
    rig = stop(rig)
    bo = rig.log_in(bo)
    rig.advance(1)
    assert (waiting(bo).seconds, bo.last(QueueCount).away) == (25, ["Ada"])
    rig.advance(60)
    assert (waiting(bo), notices(bo)) == (None, ["unqueued"])
    rig = rig.crashed()
    ada = rig.log_in(ada)
    assert (waiting(ada), ada.last(Notice).detail) == (
        None,
        "You are out of the queue: you were away for 60 s.",
    )


def test_a_deleted_account_leaves_the_queue(rig):
    rig.guest("Ada").do(Queue("toy"), DeleteAccount(""))
    assert not rig.core.lobby.queues.of


def test_each_is_told_how_many_wait_and_no_oftener_for_a_crowd(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Queue("endgame"))
    for _ in range(20):
        bo.do(Unqueue())
        rig.advance(0.5)
        bo.do(Queue("endgame"))
        rig.advance(0.5)
    rig.advance(2)
    assert ada.last(QueueCount) == QueueCount("endgame", waiting=2, needs=4, away=[])
    assert len(ada.all(QueueCount)) <= 11


def test_a_match_waits_for_those_who_asked_for_a_check_and_names_nobody(rig):
    program = rig.guest("Program")
    program.do(Queue("toy"))
    (ada,) = checked(rig, rig.guest("Ada"))
    rig.advance(19)
    assert ada.last(ReadyCheck) == ReadyCheck("toy", 20, players=2, ready=1, answered=False)
    assert (program.all(ReadyCheck), program.all(Entered)) == ([], [])
    assert "Program" not in repr(ada.events)
    assert ada.do(YES, YES) == "out_of_turn"
    assert sides(room_of(rig, program)) == ["Ada", "Program"]


@pytest.mark.parametrize("failing", [NO, Unqueue(), None])
def test_whoever_is_not_ready_is_out_and_the_rest_are_first_again(rig, failing):
    ada, bo = checked(rig, *rig.guests("Ada Bo"))
    ada.do(YES)
    (cy,) = checked(rig, rig.guest("Cy"))
    bo.do(failing) if failing else rig.advance(19.5)
    assert (waiting(bo), notices(ada), len(ada.all(ReadyCheckOver))) == (None, ["requeued"], 1)
    checked(rig, rig.guest("Di"))
    assert ada.do(YES) + cy.do(YES) == ""
    assert sides(room_of(rig, ada)) == ["Ada", "Cy"]


def test_a_member_who_is_not_ready_takes_only_their_team_out(rig):
    (ada, bo), (cy, di) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    bo.do(WantReadyChecks())
    checked(rig, ada, cy)
    bo.do(NO)
    assert [bool(waiting(one)) for one in (ada, bo, cy, di)] == [False, False, True, True]
    assert ada.last(Notice).detail == "You are out of the queue: Bo was not ready."


def test_a_team_that_stops_waiting_ends_the_check_for_everyone(rig):
    (ada, bo), (cy, _) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    checked(rig, ada, cy)
    bo.do(Unqueue())
    assert ada.all(ReadyCheckOver) == cy.all(ReadyCheckOver) == [ReadyCheckOver()]


def test_declining_again_and_again_costs_a_wait_and_so_does_dropping(rig):
    ada, bo = rig.guests("Ada Bo")
    for _ in range(3):
        checked(rig, ada, bo)
        bo.do(NO)
    assert bo.do(Queue("toy")) == "free_declines"
    rig.advance(30)
    checked(rig, bo)
    bo.cut()
    bo = rig.resume(bo)
    rig.advance(59)
    assert (bool(waiting(bo)), len(ada.all(ReadyCheck))) == (True, 4)
    rig.advance(2)
    assert len(ada.all(ReadyCheck)) == 5


def test_a_program_pays_nothing_for_leaving_a_check_that_it_was_never_shown(rig):
    ada, program = rig.guests("Ada Program")
    for _ in range(3):
        program.do(Queue("toy"))
        checked(rig, ada)
        program.do(Unqueue())
    assert (notices(ada), program.do(Queue("toy"))) == (["requeued"] * 3, "")


def test_slipping_into_another_match_is_no_free_way_to_spoil_a_check(rig):
    rig.settings.limits.__dict__.update(free_declines=0)
    room = rig.open()
    cy = rig.guest("Cy", room)
    ada, bo = checked(rig, *rig.guests("Ada Bo"))
    bo.do(Join(room.charter.id)), cy.do(Do("begin"))
    ada.do(YES), bo.do(YES), bo.do(Leave())
    shown = len(ada.all(ReadyCheck))
    rig.advance(29)
    assert (bool(waiting(bo)), len(ada.all(ReadyCheck))) == (True, shown)
    rig.advance(2)
    assert len(ada.all(ReadyCheck)) == shown + 1


def test_nor_is_going_to_another_queue(rig):
    rig.settings.limits.__dict__.update(free_declines=0)
    _, bo = checked(rig, *rig.guests("Ada Bo"))
    assert (bo.do(Queue("plaza")), waiting(bo)) == ("free_declines", None)
