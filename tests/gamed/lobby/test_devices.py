"""A device that lacks what a game needs is told, by every way in, and gets no seat."""

import pytest

from protocols.lobby import Duel, Enlist, Notice, Queue, Seek, Situation
from protocols.matches import Lack, ReadyCheck, WantReadyChecks
from protocols.messages import Entered, Join, Left, Open, Refused
from protocols.tournaments import SignUp
from tests.gamed.lobby.scene import apply_to, challenge, invite, mates, room_of, team_up, yes
from tests.gamed.tournaments.club import Club

NO_WEBGL = Lack(["WebGL", "something from a later release"])


@pytest.fixture
def ed(rig):
    visitor = rig.guest("Ed")
    assert not visitor.do(NO_WEBGL)
    return visitor


def test_every_way_in_is_refused_and_other_games_are_not(rig, ed):
    [ada] = team_up(rig, "Ada", "endgame")
    ada.do(Open("endgame", [], False, 0))
    room, club = ada.last(Entered).room, Club(rig, game="endgame", team_size=2)
    for command in (
        Open("endgame", [], False, 4),
        Queue("endgame"),
        Seek("endgame"),
        Enlist(ada.last(Situation).key),
        apply_to("Ada"),
        Duel("Ada", "endgame", []),
        Join(room, "", False),
        SignUp(club.id, club.key, ""),
    ):
        assert ed.do(command) == "device"
        assert ed.last(Refused).detail == "Endgame needs WebGL, which your device lacks."
    assert not ed.do(Join(room, "", True), Queue("toy"))


def test_a_private_room_does_not_give_its_game_away(rig, ed):
    (ada := rig.guest("Ada")).do(Open("endgame", [], True, 0))
    assert ed.do(Join(ada.last(Entered).room, "", False)) == "no_room"


def test_nobody_else_can_bring_them_in(rig, ed):
    [ada] = team_up(rig, "Ada", "endgame")
    for command in invite("Ed"), Duel("Ed", "endgame", []):
        assert ada.do(command) == "device"
        assert ada.last(Refused).detail == "Endgame needs WebGL, which Ed's device lacks."
    [bo] = team_up(rig, "Bo", "toy")
    assert not ed.do(Enlist(bo.last(Situation).key))
    assert bo.do(Seek("endgame")) == "device"


def test_a_team_waits_until_its_member_is_back_on_a_device_that_can_play(rig):
    (ada, bo), (cy, _) = team_up(rig, "Ada Bo", "endgame"), team_up(rig, "Cy Di", "endgame")
    assert not cy.do(challenge("Ada"))
    bo.do(NO_WEBGL)
    assert [ada.do(one) for one in (Queue("endgame"), yes(ada))] == ["device", "device"]
    assert mates(ada) == "Ada Bo"
    rig.log_in(bo)
    assert not ada.do(Queue("endgame"))


def test_a_wait_that_was_held_ends_before_any_ready_check(rig):
    (ada, bo), (cy, _) = team_up(rig, "Ada Bo", "endgame"), team_up(rig, "Cy Di", "endgame")
    ada.do(Queue("endgame"))
    bo.cut()
    cy.do(Queue("endgame"))
    bo = rig.log_in(bo)
    bo.do(WantReadyChecks(), NO_WEBGL)
    rig.advance(5)
    assert bo.all(ReadyCheck) == bo.all(Entered) == ada.all(Entered) == []
    assert "which Bo's device lacks" in ada.last(Notice).detail
    assert "which your device lacks" in bo.last(Notice).detail


def test_a_seat_that_was_held_between_matches_is_given_up(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Open("endgame", [], False, 0))
    bo.do(Join(ada.last(Entered).room, "", False))
    bo = rig.log_in(bo)
    bo.do(NO_WEBGL)
    assert (len(bo.all(Left)), bo.last(Notice).reason) == (1, "device")
    assert [seat.name for seat in room_of(rig, ada).seats.values()] == ["Ada"]
