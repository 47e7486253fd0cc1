"""A game's other kinds of quick play."""

from gamed.games.plaza.game import Plaza
from protocols.lobby import Queue, QueueFor, Situation, TakeBots
from protocols.matches import AnswerReadyCheck, WantReadyChecks
from protocols.messages import Entered, Stakes
from tests.gamed.lobby.scene import notices, room_of, sides, team_up

CUP = QueueFor("plaza", "Football Cup")


def test_a_mode_has_its_own_queue_and_a_rated_match_after_the_ready_check(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    ada.do(WantReadyChecks(), CUP)
    bo.do(Queue("plaza"))
    rig.advance(2)
    cy.do(CUP)
    rig.advance(1)
    assert not ada.all(Entered)
    ada.do(AnswerReadyCheck(ready=True))
    rig.advance(7)
    room = room_of(rig, ada)
    assert (sides(room), room.logic.name) == (["Ada", "Cy"], "Football Cup")
    assert (ada.last(Stakes).rated, bo.all(Entered), ada.last(Situation).mode) == (True, [], "")


def test_teams_queue_for_a_mode_whole_and_wait_through_a_restart(rig):
    ours = team_up(rig, "Ada Bo", "plaza")
    assert (ours[1].do(CUP), ours[0].do(CUP)) == ("not_captain", "")
    rig = rig.restarted()
    _, bo = map(rig.log_in, ours)
    team_up(rig, "Cy Di", "plaza")[0].do(CUP)
    rig.advance(8)
    room = room_of(rig, bo)
    assert (len(room.people), room.logic.name, bo.last(Stakes).rated) == (4, "Football Cup", True)


def test_a_wait_changes_its_mode_keeps_it_through_a_restart_and_may_end_in_bots(rig):
    ada = rig.guest("Ada")
    assert ada.do(Queue("plaza"), CUP) + ada.do(QueueFor("plaza", "Polo")) == "bad_value"
    rig = rig.restarted()
    ada = rig.log_in(ada)
    assert ada.last(Situation).mode == "Football Cup"
    rig.advance(11)
    ada.do(TakeBots())
    rig.advance(1)
    assert room_of(rig, ada).logic.name == "Football Cup"


def test_a_wait_for_a_mode_that_has_gone_ends_with_a_word(rig, monkeypatch):
    ada = rig.guest("Ada")
    ada.do(CUP)
    monkeypatch.setattr(Plaza, "modes", ())
    ada = rig.restarted().log_in(ada)
    assert (ada.last(Situation).waiting, notices(ada)) == (None, ["unqueued"])
